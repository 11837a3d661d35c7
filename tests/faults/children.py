"""Forked children that can be killed, limited or robbed of privileges without harm to the test run."""

import multiprocessing
from contextlib import contextmanager

import pytest

from tusen_scorer.scoring.refusal import Refusal

needs_fork = pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")


@contextmanager
def child(work, *arguments):
    """Run `work(send, *arguments)`. Gives the process and what it sends, which ends when it does."""
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=work, args=(sender.send, *arguments))
    process.start()
    sender.close()
    try:
        yield process, _messages(receiver)
    finally:
        process.kill()
        process.join()
        receiver.close()


def sent_by(work, *arguments):
    with child(work, *arguments) as (process, messages):
        sent = list(messages)
        process.join()
    assert process.exitcode == 0
    return sent


def outcome(action, *arguments):
    """`done`, or the code of the refusal."""
    try:
        action(*arguments)
    except Refusal as refusal:
        return refusal.code
    return "done"


def _messages(receiver):
    while True:
        assert receiver.poll(120), "the child hangs"
        try:
            yield receiver.recv()
        except EOFError:
            return
