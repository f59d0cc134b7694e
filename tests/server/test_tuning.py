"""When a server collects garbage."""

import asyncio
from unittest.mock import patch

import pytest

from atoll.server import tuning
from tests.sequences.rig import InlineLoop


def collections(seconds, blocks, connections=0, found=0):
    """How many looked through new objects, and how many through all. It begins with a million."""

    async def run():
        collecting = asyncio.create_task(tuning.collect_garbage(lambda: connections))
        await asyncio.sleep(0)
        system.getallocatedblocks.return_value = blocks
        await asyncio.sleep(seconds)
        collecting.cancel()

    with patch.object(tuning, "gc") as gc, patch.object(tuning, "sys") as system:
        gc.collect.return_value, system.getallocatedblocks.return_value = found, 1_000_000
        with asyncio.Runner(loop_factory=InlineLoop) as runner:
            runner.run(run())
    whole = sum(not call.args for call in gc.collect.call_args_list)
    return gc.collect.call_count - whole, whole


@pytest.mark.parametrize(
    ("seconds", "blocks", "connections", "whole"),
    [
        (1000, 4_000_000, 5000, 0),
        (60, 4_000_000, 10, 1),
        (60, 1_100_000, 10, 0),
        (1000, 1_100_000, 10, 1),
    ],
)
def test_all_objects_are_looked_through_for_a_leak_or_when_it_is_cheap(
    seconds, blocks, connections, whole
):
    assert collections(seconds, blocks, connections)[1] == whole


def test_new_objects_are_looked_through_more_often_while_that_finds_garbage():
    assert collections(60, 0, found=50)[0] > 10 * collections(60, 0)[0] > 0
