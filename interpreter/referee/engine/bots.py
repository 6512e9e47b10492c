"""What a computer seat answers: the question's `bot`, or one of the legal answers, each as likely as the next."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import comb

from referee.diagnostics import shorten
from referee.engine.forms import Form
from referee.runtime import limits
from referee.runtime.chance import Chance
from referee.runtime.faults import Fault, Unmet
from referee.runtime.printing import literal
from referee.runtime.types import Family, ListOf, MapOf, Maybe, RecordType, Type, Value, Whole, present
from referee.runtime.values import Record

# Random tries come first, since most questions refuse little. Only then are all the answers listed.
_TRIES = 20
_WIDEST_DRAW: int = 10**300  # a draw is a float


class _Unlistable(Exception):
    pass


def bot_answer(form: Form, stream: Chance) -> Value:
    question, machine = form.question, form.machine
    if question.bot:
        own_chance = machine.draws.chance
        machine.use_chance(stream)
        try:
            answer = question.bot()
        finally:
            machine.use_chance(own_chance)
        vet(form, answer)
        return answer
    if question.taking is not None and question.options is not None:
        declines = question.optional / (comb(len(question.options), question.taking) + 1)
        for _ in range(_TRIES):
            places = sorted(stream.shuffle(tuple(range(len(question.options))))[: question.taking])
            answer = None if stream.random() < declines else tuple(question.options[place] for place in places)
            if _is_legal(form, answer):
                return answer
    candidates = _possible_answers(form)
    size = candidates.stop - candidates.start if isinstance(candidates, range) else len(candidates)
    may_decline = question.optional and (isinstance(candidates, range) or None not in candidates)
    for _ in range(_TRIES if size > 0 else 0):
        place = stream.below(min(size, _WIDEST_DRAW) + may_decline)
        if _is_legal(form, answer := candidates[place] if place < size else None):
            return answer
    return stream.pick(tuple(legal_answers(form)))


def vet(form: Form, answer: Value) -> None:
    try:
        form.validate(answer)
    except Unmet as refusal:
        message = f"The bot answers {shorten(literal(answer))}, which is refused: {refusal.message}"
        raise _fault(form, message) from None


def unfinished() -> Fault:
    message = f"The bots have given {limits.BOT_ANSWERS:,} answers, and the game is still unfinished."
    return Fault("unfinished", message, "Give this question a `bot` that moves the game on, or give the game an end.")


def legal_answers(form: Form) -> list[Value]:
    legal = [answer for answer in _possible_answers(form) if _is_legal(form, answer)]
    if form.question.optional and None not in legal:
        legal.append(None)
    if not legal:
        raise _fault(form, f"No answer to `{form.question.name}` is legal, so a bot has nothing to give.")
    return legal


def _possible_answers(form: Form) -> Sequence[Value]:
    """Every answer of the right shape, short of declining. Some may still be refused."""
    question = form.question
    if question.options is not None and question.taking is None:
        return question.options
    if question.options is not None and question.taking is not None:
        form.machine.meter.charge(comb(len(question.options), question.taking) * max(1, question.taking))
        return list(combinations(question.options, question.taking))
    if isinstance(question.form, Whole) and question.form.low is not None:
        return range(question.form.low, question.form.high + 1)
    try:
        return [answer for answer in _every(form, question.form, ()) if answer is not None or not question.optional]
    except _Unlistable:
        fault = _fault(form, f"A bot cannot list the answers to `{question.name}`.")
        fault.help = "Say what a bot answers, indented under the question: `bot …`."
        raise fault from None


def _is_legal(form: Form, answer: Value) -> bool:
    form.machine.meter.charge(10)
    try:
        form.validate(answer)
    except Unmet:
        return False
    return True


def _every(form: Form, type: Type, within: tuple[Family, ...]) -> Iterator[Value]:
    shape = present(type)
    if isinstance(shape, RecordType) and shape not in within:
        yield from _records(form, shape, (), (*within, shape))
    elif isinstance(shape, Whole) and shape.low is not None:
        form.machine.meter.items(max(0, shape.high - shape.low))
        yield from range(shape.low, shape.high + 1)
    elif (options := form.every(shape)) is not None:
        yield from options
    else:
        raise _Unlistable
    if isinstance(type, Maybe):
        yield None


def _records(form: Form, family: Family, earlier: tuple[Value, ...], within: tuple[Family, ...]) -> Iterator[Value]:
    form.machine.meter.charge(10)
    if len(earlier) == len(family.fields):
        yield Record((family, *earlier))
        return
    field = list(family.fields.values())[len(earlier)]
    chosen = None if isinstance(present(field.type), ListOf | MapOf) else form.chosen(field, earlier)
    if chosen is not None and isinstance(field.type, Maybe):
        chosen = (*chosen, None)
    for value in _every(form, field.type, within) if chosen is None else chosen:
        yield from _records(form, family, (*earlier, value), within)


def _fault(form: Form, message: str) -> Fault:
    fault = Fault("no-answer", message)
    fault.span = form.question.span
    return fault
