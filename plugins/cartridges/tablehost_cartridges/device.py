"""The device: the director that runs any cartridge's flow."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from tablehost import (
    Cartridge,
    Director,
    DryRun,
    Game,
    Lang,
    Move,
    Refusal,
    Registry,
    Request,
    Shown,
    Text,
    Turn,
    events,
)
from tablehost import moves as room_moves
from tablehost_cartridges import (
    asking,
    ending,
    flow,
    hosting,
    lobby,
    moments,
    parts,
    rulings,
    shown,
    tempo,
    word_lists,
)
from tablehost_cartridges import moves as m
from tablehost_cartridges.authoring import drafted, tried
from tablehost_cartridges.cartridge import DEVICE, FlowCartridge, cartridge_of
from tablehost_cartridges.dry_run import ledgers, show
from tablehost_cartridges.expression import FlowError
from tablehost_cartridges.play import Play
from tablehost_cartridges.playthrough import passages
from tablehost_cartridges.schema import Instruments, json_schema
from tablehost_cartridges.state import LOBBY, State


class Device(Director[State]):
    id = DEVICE
    state = State
    suffixes = (".yaml", ".yml")
    moves = m.MOVES

    def read(self, source: str, place: str, instruments: Instruments) -> Cartridge:
        return FlowCartridge(source, place, instruments)

    def schema(self, instruments: Instruments) -> dict[str, Any]:
        return json_schema(instruments)

    def sample(self, cartridge: Cartridge, registry: Registry, lang: Lang) -> list[tuple[str, list[str]]]:
        if not (isinstance(cartridge, FlowCartridge) and cartridge.book.flow):
            return []
        lines, _ = show(registry, cartridge, 0, lang=lang, seat="s1")
        return passages(cartridge.phase_names[LOBBY][lang], lines)

    def try_out(self, cartridge: Cartridge, registry: Registry) -> Iterable[object]:
        assert isinstance(cartridge, FlowCartridge)
        return ledgers(registry, cartridge)

    def dry_run(self, cartridge: Cartridge, registry: Registry, lang: Lang) -> DryRun:
        assert isinstance(cartridge, FlowCartridge)
        return tried(cartridge, registry, lang)

    def draft(self, rulebook: str, registry: Registry, progress: Callable[[Text], None]) -> str:
        return drafted(rulebook, registry, progress)

    def load(self, turn: Turn, seat: str, cartridge: Cartridge, move: room_moves.Load) -> None:
        lobby.open_lobby(turn, seat, cartridge, move).save()

    def decide(self, turn: Turn, seat: str, move: Move) -> None:
        game = turn.room.game
        if game is None or game.director != self.id or game.halted:
            raise Refusal("no_game", Text("No game is on. Load one first.", "现在没有游戏，请先选一个。"))
        play = Play(turn)
        match move:
            case m.Answer():
                try:
                    asking.answer(play, seat, move)
                except FlowError as error:
                    ending.fold(play, ending.BROKEN, f"in phase `{play.state.phase}`: {error}")
            case m.Overrule():
                rulings.overrule(play, seat, move)
            case m.Rematch() if play.state.finished:
                moments.lapse(play)
                play.save()
                play = lobby.rematch(play, seat)
            case m.Rematch():
                raise Refusal("game_on", Text("Finish or stop this one first.", "请先结束或中止这一局。"))
            case m.Abort() if play.state.cues and play.state.finished and seat == turn.room.founder:
                moments.lapse(play)
            case _ if play.state.finished:
                message = Text(
                    "It is over. Start again, or pick something else.",
                    "本局已结束。可以再来一次，或换一个。",
                )
                raise Refusal("game_over", message)
            case m.Abort():
                ending.abort(play, seat, move.agree)
            case m.Spoken():
                flow.spoken(play, seat)
            case _:
                _arrange(play, seat, move)
        _go_on(play)

    def react(self, turn: Turn, events: Sequence[events.Event]) -> None:
        play = Play(turn)
        if play.state.phase == LOBBY:
            lobby.hear(play, events)
        elif play.state.running and not play.book.flow:
            parts.hear(play, events)
        elif play.state.running:
            flow.hear(play, events)
        _follow_departures(play)
        _go_on(play)

    def postpone(self, turn: Turn, seconds: float) -> None:
        tempo.postpone(play := Play(turn), seconds)
        play.save()

    def skip(self, turn: Turn, seat: str) -> None:
        tempo.skip(play := Play(turn), seat)
        play.save()

    def show(self, game: Game[State], registry: Registry) -> Shown:
        return shown.public(game.state, cartridge_of(game, registry))

    def show_to(self, game: Game[State], seat: str, registry: Registry) -> Shown:
        return shown.own(game.state, cartridge_of(game, registry), seat)

    def requests(self, game: Game[State], seat: str, registry: Registry) -> Sequence[Request]:
        return shown.requests(game.state, cartridge_of(game, registry), seat)


def _arrange(play: Play, seat: str, move: Move) -> None:
    if play.state.phase != LOBBY:
        message = Text("It has begun. Wait for the next one's lobby.", "本局已经开始，请等下一局。")
        raise Refusal("lobby_closed", message)
    match move:
        case m.Sit() if move.seat in (None, seat):
            lobby.sit(play, seat, move.playing)
        case m.Start() if shown.may_start(play.state, seat):
            lobby.start(play)
        case m.Start():
            message = Text(
                "Only the founder or whoever set the game up can start it early. Wait for the countdown.",
                "只有房主或发起人可以提前开始。倒计时结束后会自动开始。",
            )
            raise Refusal("not_yours", message)
        case _ if not shown.may_arrange(play.state, seat):
            raise Refusal("not_playing", Text("Join in first.", "请先加入本局。"))
        case m.Sit(seat=str(persona)):
            lobby.sit_persona(play, persona, move.playing)
        case m.Host():
            lobby.choose_host(play, move.seat)
        case m.StandIn():
            hosting.choose_stand_in(play, move.seat)
        case m.Dial():
            lobby.dial(play, move.name, move.value)
        case m.Words():
            word_lists.bring(play, seat, move)
        case m.Practice():
            lobby.add_practice(play)


def _follow_departures(play: Play) -> None:
    room, state = play.turn.room, play.state
    if room.founder != state.founder or not all(map(room.has, state.people)):
        play.change(founder=room.founder, people=tuple(filter(room.has, state.people)))
    if state.host and not room.has(state.host):
        play.change(host=None)
        moments.lapse(play)
    if not play.state.finished:
        hosting.follow(play)


def _go_on(play: Play) -> None:
    moments.lapse(play, play.turn.now)
    ending.count_motion(play)
    if play.state.phase == LOBBY:
        lobby.close_if_due(play)
    if play.state.running and play.book.flow:
        flow.proceed(play)
    play.save()
