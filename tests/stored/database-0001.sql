BEGIN TRANSACTION;
CREATE TABLE atoll_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT atoll_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "atoll_version" VALUES('0001');
CREATE TABLE events (
	log_id INTEGER NOT NULL, 
	sequence INTEGER NOT NULL, 
	body TEXT NOT NULL, 
	PRIMARY KEY (log_id, sequence), 
	FOREIGN KEY(log_id) REFERENCES logs (id)
)
 WITHOUT ROWID

;
INSERT INTO "events" VALUES(1,0,'["opened",1803902400.0,1,{"timezone":"UTC","shots":5,"day_minutes":null,"start":null,"end":null,"weekdays":[0,1,2,3,4,5,6],"zone_cap":null,"invite_only":false},false,[]]');
INSERT INTO "events" VALUES(1,1,'["joined",1803902400.0,1,"11111.....2222......333.......444.......55..........................................................",false]');
INSERT INTO "events" VALUES(1,2,'["joined",1803902400.0,2,"11111.....2222......333.......444.......55..........................................................",false]');
INSERT INTO "events" VALUES(1,3,'["joined",1803902400.0,3,"11111.....2222......333.......444.......55..........................................................",false]');
INSERT INTO "events" VALUES(1,4,'["fired",1803902400.0,1,2,40,true,0]');
INSERT INTO "events" VALUES(1,5,'["fired",1803902400.0,1,2,41,true,5]');
INSERT INTO "events" VALUES(1,6,'["fired",1803902400.0,1,2,99,false,0]');
INSERT INTO "events" VALUES(1,7,'["removed",1803902400.0,3,true]');
INSERT INTO "events" VALUES(1,8,'["paused",1803902400.0]');
INSERT INTO "events" VALUES(1,9,'["resumed",1803902400.0]');
INSERT INTO "events" VALUES(1,10,'["invited",1803902400.0,4]');
INSERT INTO "events" VALUES(1,11,'["changed",1803902499.0,{"timezone":"UTC","shots":7,"day_minutes":null,"start":null,"end":null,"weekdays":[0,1,2,3,4,5,6],"zone_cap":null,"invite_only":false}]');
INSERT INTO "events" VALUES(1,12,'["rewound",1803902400.0]');
INSERT INTO "events" VALUES(1,13,'["ended",1803902400.0,"host"]');
INSERT INTO "events" VALUES(2,0,'["opened",1803902400.0,2,{"timezone":"UTC","shots":7,"day_minutes":null,"start":null,"end":null,"weekdays":[0,1,2,3,4,5,6],"zone_cap":null,"invite_only":false},false,[4]]');
INSERT INTO "events" VALUES(2,1,'["joined",1803902400.0,1,"11111.....2222......333.......444.......55..........................................................",false]');
INSERT INTO "events" VALUES(2,2,'["joined",1803902400.0,2,"11111.....2222......333.......444.......55..........................................................",false]');
INSERT INTO "events" VALUES(2,3,'["fired",1803902400.0,2,1,0,true,0]');
CREATE TABLE leagues (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	name_key TEXT NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (name_key)
);
INSERT INTO "leagues" VALUES(1,'test','test');
CREATE TABLE logs (
	id INTEGER NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "logs" VALUES(1);
INSERT INTO "logs" VALUES(2);
CREATE TABLE players (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	name_key TEXT NOT NULL, 
	origin TEXT NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (name_key)
);
INSERT INTO "players" VALUES(1,'Ann','ann','local');
INSERT INTO "players" VALUES(2,'Bob','bob','local');
INSERT INTO "players" VALUES(3,'Cy','cy','local');
INSERT INTO "players" VALUES(4,'Zoë','zoë','local');
CREATE TABLE seasons (
	league_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	log_id INTEGER NOT NULL, 
	PRIMARY KEY (league_id, number), 
	FOREIGN KEY(league_id) REFERENCES leagues (id), 
	FOREIGN KEY(log_id) REFERENCES logs (id)
);
INSERT INTO "seasons" VALUES(1,1,1);
INSERT INTO "seasons" VALUES(1,2,2);
CREATE TABLE visits (
	league_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	season INTEGER NOT NULL, 
	shots INTEGER NOT NULL, 
	PRIMARY KEY (league_id, player_id), 
	FOREIGN KEY(league_id) REFERENCES leagues (id), 
	FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "visits" VALUES(1,1,2,0);
COMMIT;
