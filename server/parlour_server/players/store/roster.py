"""The list of everyone, read on a thread."""

from sqlite3 import Connection

from parlour_protocol.replies import PAGE_ROWS, Member, Roster
from parlour_server.players.model.renames import Renames
from parlour_server.players.store.players import HAS_A_NAME


def roster_page(renames: Renames, search: str, after: int, reader: Connection) -> Roster:
    sql = f"""SELECT id, name, (SELECT max(seen) FROM devices WHERE player = players.id)
        FROM players WHERE instr(name_key, ?) AND {HAS_A_NAME} ORDER BY name_key
        LIMIT ? OFFSET ?"""
    rows, members = reader.execute(sql, (search, PAGE_ROWS + 1, after)).fetchall(), []
    for id, name, seen in rows[:PAGE_ROWS]:
        ids = ", ".join(map(str, renames.ids_of(id)))
        sql = f"SELECT count(DISTINCT result) FROM played WHERE player IN ({ids})"
        members.append(Member(name, reader.execute(sql).fetchone()[0], seen))
    return Roster(members, after + PAGE_ROWS if len(rows) > PAGE_ROWS else None)
