"""Everything that is stored says whether it outlasts a restore, in `store/restore_rules.py`."""

import ast
from fnmatch import fnmatchcase
from importlib import import_module

from atoll.hall.settings import Nameplate
from atoll.store import backups
from atoll.store.restore_rules import SETTINGS, TABLES, Mixed
from tests.support.files import ROOT

WRITERS = "hall_settings.put", "hall_settings.setdefault", "settings.first_value"


def test_every_table_is_declared(database):
    assert set(backups._layout(database)) == set(TABLES)


def test_every_column_of_a_mixed_table_is_declared_once(database):
    layout = backups._layout(database)
    mixed = {table: rule for table, rule in TABLES.items() if isinstance(rule, Mixed)}
    declared = {table: sorted(rule.stay + rule.go_back) for table, rule in mixed.items()}
    assert declared == {table: sorted(layout[table]) for table in mixed}


def test_every_table_with_numbered_rows_remembers_its_last_id(database):
    query = (
        "SELECT tbl_name, sql FROM sqlite_master, pragma_table_info(tbl_name) AS columns"
        " WHERE sqlite_master.type = 'table' AND columns.name = 'id' AND columns.type = 'INTEGER'"
    )
    with database.read() as connection:
        numbered = dict(iter(connection.execute(query)))
    assert [table for table, sql in numbered.items() if "AUTOINCREMENT" not in sql] == ["changes"]


def settings_written():
    """The name in each call that writes a setting. `hall/settings.py` passes on others' names."""
    yield from Nameplate._fields
    for path in (ROOT / "src").rglob("*.py"):
        source = path.read_text("utf-8")
        if not any(writer in source for writer in WRITERS):
            continue
        module = import_module(".".join(path.relative_to(ROOT / "src").with_suffix("").parts))
        for call in (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)):
            parts = call.func, *call.args
            if not any(ast.unparse(part).endswith(WRITERS) for part in parts):
                continue
            match parts[-2]:
                case ast.Constant(name) | ast.JoinedStr([ast.Constant(name), *_]):
                    yield name
                case ast.Call(ast.Attribute(ast.Name(variable), "format")):
                    yield getattr(module, variable)
                case ast.Name(variable) if hasattr(module, variable):
                    yield getattr(module, variable)
                case other:
                    assert module.__name__ == "atoll.hall.settings", ast.unparse(other)


def test_every_setting_is_declared():
    written = set(settings_written())
    assert {"registration", "link", "push key", "host key "} <= written
    assert [name for name in written if not any(fnmatchcase(name, s) for s in SETTINGS)] == []
