BEGIN TRANSACTION;
CREATE TABLE atoll_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT atoll_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "atoll_version" VALUES('0003');
CREATE TABLE callers (
	digest TEXT NOT NULL, 
	bbs TEXT NOT NULL, 
	number TEXT NOT NULL, 
	alias TEXT NOT NULL, 
	seen DOUBLE NOT NULL, 
	PRIMARY KEY (digest)
);
INSERT INTO "callers" VALUES('d2e47aa6de8d2d42429d6afa60d4b4c4f9eb9704c24b84922bea5528b927f5fb','main','7','Nemo',1.80390240354993391033e+09);
CREATE TABLE changes (
	id INTEGER NOT NULL, 
	topics TEXT NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE credentials (
	digest TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	player_id INTEGER NOT NULL, 
	label TEXT NOT NULL, 
	created DOUBLE NOT NULL, 
	expires DOUBLE, 
	PRIMARY KEY (digest), 
	FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "credentials" VALUES('d2e47aa6de8d2d42429d6afa60d4b4c4f9eb9704c24b84922bea5528b927f5fb','door',3,'Nemo at main',1.80390240354993391033e+09,NULL);
CREATE TABLE events (
	log_id INTEGER NOT NULL, 
	sequence INTEGER NOT NULL, 
	body TEXT NOT NULL, 
	PRIMARY KEY (log_id, sequence), 
	FOREIGN KEY(log_id) REFERENCES logs (id)
)
 WITHOUT ROWID

;
INSERT INTO "events" VALUES(1,0,'["opened",1803902400.5623116,1,{"timezone":"Etc/UTC","shots":5,"day_minutes":null,"start":null,"end":null,"weekdays":[0,1,2,3,4,5,6],"zone_cap":null,"invite_only":false,"practice":null},false,[]]');
INSERT INTO "events" VALUES(2,0,'["opened",1803902400.8370643,"",1,[[1,0,false],null],"8x8",null,true,[]]');
INSERT INTO "events" VALUES(2,1,'["seated",1803902400.8848042,"2:c1",[[1,0,false],[2,0,false]]]');
INSERT INTO "events" VALUES(2,2,'["placed",1803902400.8907452,"1:c2",0]');
INSERT INTO "events" VALUES(2,3,'["placed",1803902400.940006,"2:c3",1]');
INSERT INTO "events" VALUES(2,4,'["placed",1803902400.9470603,"1:c4",0]');
INSERT INTO "events" VALUES(2,5,'["rematched",1803902400.9941804,"","czpk5imgz45p"]');
INSERT INTO "events" VALUES(3,0,'["opened",1803902400.9927118,"",1,[[2,0,true],[1,0,false]],"8x8",null,true,[]]');
INSERT INTO "events" VALUES(4,0,'["opened",1803902401.0402958,"",2,[[2,0,false],null],"8x8",null,true,[]]');
INSERT INTO "events" VALUES(4,1,'["closed",1803902401.0452356,"2:c7"]');
INSERT INTO "events" VALUES(5,0,'["opened",1803902401.0921564,"",2,[[2,0,false],null,[2,0,false]],"9x6",600,false,[]]');
INSERT INTO "events" VALUES(5,1,'["seated",1803902401.1405685,"1:c9",[[2,0,false],[1,0,false],[2,0,false]]]');
INSERT INTO "events" VALUES(5,2,'["placed",1803902401.1453855,"2:c10",7]');
INSERT INTO "events" VALUES(5,3,'["left",1803902401.1969626,"1:c11",2,false]');
INSERT INTO "events" VALUES(5,4,'["delayed",1803902401.4690573,"",1803903001.4643211]');
INSERT INTO "events" VALUES(6,0,'["opened",1803902401.6079137,1,{"timezone":"UTC","shots":5,"day_minutes":null,"start":null,"end":null,"weekdays":[0,1,2,3,4,5,6],"zone_cap":null,"invite_only":false,"practice":null},false,[1]]');
INSERT INTO "events" VALUES(6,1,'["joined",1803902401.659041,1,"11111.....2222......333.......444.......55..........................................................",false,0]');
INSERT INTO "events" VALUES(6,2,'["joined",1803902401.7055974,2,"11111.....2222......333.......444.......55..........................................................",false,0]');
INSERT INTO "events" VALUES(6,3,'["fired",1803902401.7118587,1,2,0,true,0]');
INSERT INTO "events" VALUES(6,4,'["ended",1803902401.7645211,"host"]');
INSERT INTO "events" VALUES(7,0,'["opened",1803902401.7645211,2,{"timezone":"UTC","shots":5,"day_minutes":null,"start":null,"end":null,"weekdays":[0,1,2,3,4,5,6],"zone_cap":null,"invite_only":false,"practice":null},false,[1]]');
CREATE TABLE leagues (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	name_key TEXT NOT NULL, host_id INTEGER, invitation TEXT, 
	PRIMARY KEY (id), 
	UNIQUE (name_key)
);
INSERT INTO "leagues" VALUES(1,'main','main',NULL,NULL);
INSERT INTO "leagues" VALUES(2,'Crew','crew',1,'o00p5g15znBZtJAP');
CREATE TABLE logs (
	id INTEGER NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "logs" VALUES(1);
INSERT INTO "logs" VALUES(2);
INSERT INTO "logs" VALUES(3);
INSERT INTO "logs" VALUES(4);
INSERT INTO "logs" VALUES(5);
INSERT INTO "logs" VALUES(6);
INSERT INTO "logs" VALUES(7);
CREATE TABLE messages (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	place TEXT NOT NULL, 
	player_id INTEGER, 
	at DOUBLE NOT NULL, 
	text TEXT NOT NULL, 
	FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "messages" VALUES(1,'table:2cbxcut7fk3m',1,1.80390240160188269624e+09,'Good game');
CREATE TABLE nodes (
	id TEXT NOT NULL, 
	server INTEGER NOT NULL, 
	seen DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE players (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	name_key TEXT NOT NULL, 
	origin TEXT NOT NULL, password TEXT, banned INTEGER DEFAULT '0' NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (name_key)
);
INSERT INTO "players" VALUES(1,'Ann','ann','web','$argon2id$v=19$m=19456,t=2,p=1$0N4sJ3s6M65Dw0GRC9uH6Q$2wPyQGS45U3xBUTWW5pAivQjjZMvxhYg/+DqWAcMRqY',0);
INSERT INTO "players" VALUES(2,'Bob','bob','web',NULL,0);
INSERT INTO "players" VALUES(3,'Nemo','nemo','door',NULL,0);
CREATE TABLE posts (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	league_id INTEGER NOT NULL, 
	text TEXT NOT NULL, 
	tries INTEGER NOT NULL, 
	due DOUBLE NOT NULL, 
	FOREIGN KEY(league_id) REFERENCES leagues (id)
);
CREATE TABLE presence (
	table_id TEXT NOT NULL, 
	node_id TEXT NOT NULL, 
	player_id INTEGER NOT NULL, 
	PRIMARY KEY (table_id, node_id, player_id), 
	FOREIGN KEY(player_id) REFERENCES players (id)
);
CREATE TABLE ratings (
	player_id INTEGER NOT NULL, 
	game TEXT NOT NULL, 
	mu DOUBLE NOT NULL, 
	sigma DOUBLE NOT NULL, 
	rating INTEGER NOT NULL, 
	games INTEGER NOT NULL, 
	wins INTEGER NOT NULL, 
	PRIMARY KEY (player_id, game), 
	FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "ratings" VALUES(1,'atoms',2.76353894931404973087e+01,8.06590141354368,1138,1,1);
INSERT INTO "ratings" VALUES(2,'atoms',2.23646105068595026912e+01,8.06590141354368,927,1,0);
INSERT INTO "ratings" VALUES(1,'sinkem',2.76353894931404973087e+01,8.06590141354368,1138,1,1);
INSERT INTO "ratings" VALUES(2,'sinkem',2.23646105068595026912e+01,8.06590141354368,927,1,0);
CREATE TABLE receipts (
	command TEXT NOT NULL, 
	answer TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (command)
);
INSERT INTO "receipts" VALUES('1:table:c0','2cbxcut7fk3m',1.80390240083706426613e+09);
INSERT INTO "receipts" VALUES('2:table:c6','waoh6soqec5a',1.80390240104029583936e+09);
INSERT INTO "receipts" VALUES('2:table:c8','ihotcl6cgjdc',1.80390240109215641015e+09);
INSERT INTO "receipts" VALUES('1:say:c12','table:2cbxcut7fk3m',1.80390240160188269624e+09);
INSERT INTO "receipts" VALUES('1:create_league::c13','2',1.8039024016079137325e+09);
INSERT INTO "receipts" VALUES('1:join:2:c14','1 0',1.80390240165904092786e+09);
INSERT INTO "receipts" VALUES('2:join:2:c15','1 0',1.80390240170559740069e+09);
INSERT INTO "receipts" VALUES('1:fire:2:c16','1 0',1.80390240171185874942e+09);
INSERT INTO "receipts" VALUES('1:end_season:2:c17','1 1',1.80390240176452112189e+09);
CREATE TABLE results (
	log_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	table_id TEXT, 
	league_id INTEGER, 
	season INTEGER, 
	place INTEGER NOT NULL, 
	players INTEGER NOT NULL, 
	private INTEGER NOT NULL, 
	rating INTEGER, 
	PRIMARY KEY (log_id, player_id), 
	FOREIGN KEY(log_id) REFERENCES logs (id), 
	FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "results" VALUES(2,1,1.8039024009470603466e+09,'2cbxcut7fk3m',NULL,NULL,1,2,0,1138);
INSERT INTO "results" VALUES(2,2,1.8039024009470603466e+09,'2cbxcut7fk3m',NULL,NULL,2,2,0,927);
INSERT INTO "results" VALUES(6,1,1.80390240176452112189e+09,NULL,2,1,1,2,0,1138);
INSERT INTO "results" VALUES(6,2,1.80390240176452112189e+09,NULL,2,1,2,2,0,927);
CREATE TABLE seasons (
	league_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	log_id INTEGER NOT NULL, settled INTEGER DEFAULT '0' NOT NULL, 
	PRIMARY KEY (league_id, number), 
	FOREIGN KEY(league_id) REFERENCES leagues (id), 
	FOREIGN KEY(log_id) REFERENCES logs (id)
);
INSERT INTO "seasons" VALUES(1,1,1,0);
INSERT INTO "seasons" VALUES(2,1,6,1);
INSERT INTO "seasons" VALUES(2,2,7,0);
CREATE TABLE seats (
	player_id INTEGER NOT NULL, 
	table_id TEXT NOT NULL, 
	PRIMARY KEY (player_id, table_id), 
	FOREIGN KEY(player_id) REFERENCES players (id), 
	FOREIGN KEY(table_id) REFERENCES tables (id)
);
INSERT INTO "seats" VALUES(1,'czpk5imgz45p');
INSERT INTO "seats" VALUES(2,'czpk5imgz45p');
INSERT INTO "seats" VALUES(1,'ihotcl6cgjdc');
INSERT INTO "seats" VALUES(2,'ihotcl6cgjdc');
CREATE TABLE settings (
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "settings" VALUES('id','50aadef8');
INSERT INTO "settings" VALUES('back','1803902401.4643211');
CREATE TABLE tables (
	id TEXT NOT NULL, 
	log_id INTEGER NOT NULL, 
	card TEXT NOT NULL, 
	listed TEXT, 
	due DOUBLE, 
	PRIMARY KEY (id), 
	FOREIGN KEY(log_id) REFERENCES logs (id)
);
INSERT INTO "tables" VALUES('2cbxcut7fk3m',2,'{"id":"2cbxcut7fk3m","state":"over","host":1,"public":true,"board":"8x8","clock":null,"seats":[[1,0,false],[2,0,false]],"ended":1803902400.9470603,"places":[1,2],"rated":true}',NULL,NULL);
INSERT INTO "tables" VALUES('czpk5imgz45p',3,'{"id":"czpk5imgz45p","state":"waiting","host":1,"public":true,"board":"8x8","clock":null,"seats":[[2,0,true],[1,0,false]],"ended":null,"places":[],"rated":false}','waiting',1.80398880099271178246e+09);
INSERT INTO "tables" VALUES('waoh6soqec5a',4,'{"id":"waoh6soqec5a","state":"closed","host":2,"public":true,"board":"8x8","clock":null,"seats":[[2,0,false],null],"ended":null,"places":[],"rated":false}',NULL,NULL);
INSERT INTO "tables" VALUES('ihotcl6cgjdc',5,'{"id":"ihotcl6cgjdc","state":"playing","host":2,"public":false,"board":"9x6","clock":600,"seats":[[2,0,false],[1,0,false],[2,0,false]],"ended":null,"places":[],"rated":false}',NULL,1.80390300146432113652e+09);
CREATE TABLE visits (
	league_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	season INTEGER NOT NULL, 
	shots INTEGER NOT NULL, 
	PRIMARY KEY (league_id, player_id), 
	FOREIGN KEY(league_id) REFERENCES leagues (id), 
	FOREIGN KEY(player_id) REFERENCES players (id)
);
CREATE TABLE webhooks (
	league_id INTEGER NOT NULL, 
	service TEXT NOT NULL, 
	url TEXT NOT NULL, 
	season INTEGER NOT NULL, 
	told_until DOUBLE NOT NULL, 
	tried DOUBLE, 
	trouble TEXT, 
	PRIMARY KEY (league_id), 
	FOREIGN KEY(league_id) REFERENCES leagues (id)
);
INSERT INTO "webhooks" VALUES(2,'ntfy','https://webhook.invalid/crew',2,1803772800.0,NULL,NULL);
CREATE INDEX ix_credentials_player_id ON credentials (player_id);
CREATE INDEX tables_by_listed ON tables (listed, log_id) WHERE listed IS NOT NULL;
CREATE INDEX tables_by_due ON tables (due) WHERE due IS NOT NULL;
CREATE INDEX ix_seats_table_id ON seats (table_id);
CREATE INDEX seasons_by_league_id ON seasons (league_id, number) WHERE settled = 0;
CREATE INDEX results_by_player ON results (player_id, at);
CREATE INDEX ratings_by_game ON ratings (game, rating);
CREATE INDEX ix_receipts_at ON receipts (at);
CREATE INDEX ix_presence_node_id ON presence (node_id);
CREATE TRIGGER trim_changes AFTER INSERT ON changes WHEN new.id % 100 = 0 BEGIN DELETE FROM changes WHERE id < new.id - 1000; END;
CREATE INDEX messages_by_place ON messages (place, id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('messages',1);
COMMIT;
