"""No column holds a deleted player's names or words, even straight after a restore."""

import re


async def check(world):
    if not (world.deleted and world.changed.access):
        return
    tables = world.rig.query("SELECT name FROM sqlite_master WHERE type = 'table'")
    stored = " ".join(repr(world.rig.query(f"SELECT * FROM {table}")) for (table,) in tables)
    others = (one for one in world.by_id.values() if one not in world.deleted)
    taken = " ".join(name for one in others for name in (one.name, *one.old_names))
    for person in world.deleted:
        for name in (name for name in (person.name, *person.old_names) if name not in taken):
            world.expect(not re.search(rf"\b{name}\b", stored), "a deleted name is nowhere", name)
        said = world.rig.query("SELECT text FROM messages WHERE player_id = ?", person.id)
        world.expect(not said, "a deleted player's words are nowhere", person.label)
