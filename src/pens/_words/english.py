"""Every word that `describe` uses. The keys and their fields are public, so none may change."""

from collections.abc import Mapping
from types import MappingProxyType

from .._rules.sentences import NOT_BACK, REFUSALS
from .._values.cards import RANK_NAMES, SUIT_NAMES

_EVENTS = {
    "event.dealt": "{name} deals round {round}.",
    "event.dealt.you": "You deal round {round}.",
    "event.dealt.of_rounds": "{name} deals round {round} of {rounds}.",
    "event.dealt.of_rounds.you": "You deal round {round} of {rounds}.",
    "event.dealt.last": "{name} deals round {round}, the last.",
    "event.dealt.last.you": "You deal round {round}, the last.",
    "event.chose": "{name} chooses {card} to pass.",
    "event.chose.you": "You choose {card} to pass.",
    "event.passed": "Everyone passes {side}.",
    "event.passed.you": "You pass {gave} to your {side} and get {got}.",
    "event.drew": "{name} draws {card} from {source}.",
    "event.drew.you": "You draw {card} from {source}.",
    "event.discarded": "{name} discards {card}.",
    "event.discarded.you": "You discard {card}.",
    "event.reshuffled": "The spent cards are shuffled into a new stock.",
    "event.reached": "{name} reaches for {token}.",
    "event.reached.you": "You reach for {token}.",
    "event.token_taken": "{name} takes {token}.",
    "event.token_taken.you": "You take {token}.",
    "event.round_ended.too_slow": "{name} is left without {token}.",
    "event.round_ended.too_slow.you": "You are left without {token}.",
    "event.round_ended.no_set": "{name} touches {token} with no set.",
    "event.round_ended.no_set.you": "You touch {token} with no set.",
    "event.round_ended.baited": "{name} touches {token} with no set, baited by {names}.",
    "event.round_ended.baited.you": "You touch {token} with no set, baited by {names}.",
    "event.round_ended.extra_card": (
        "{name} touches {token} before discarding, and a hand with an extra card is not a set."
    ),
    "event.round_ended.extra_card.you": (
        "You touch {token} before discarding, and a hand with an extra card is not a set."
    ),
    "event.round_voided": "The round is called off.",
    "event.life_lost.letters": "{name} has {letters}.",
    "event.life_lost.letters.you": "You have {letters}.",
    "event.life_lost.lives": "{name} has {lives} left.",
    "event.life_lost.lives.you": "You have {lives} left.",
    "event.life_lost.losses": "{name} has {losses}.",
    "event.life_lost.losses.you": "You have {losses}.",
    "event.dropped_out": "{name} is out.",
    "event.dropped_out.you": "You are out.",
    "event.dropped_out.forfeited": "{name} leaves the game.",
    "event.dropped_out.forfeited.you": "You leave the game.",
    "event.game_ended": "{name} wins.",
    "event.game_ended.you": "You win.",
    "event.game_ended.shared": "{names} win.",
    "event.game_ended.shared.you": "You share the win with {names}.",
    "event.game_ended.place.you": "{result} You finish in place {place}.",
    "event.game_ended.place.shared.you": "{result} You share place {place} with {names}.",
    "event.joined": "{name} joins the game.",
    "event.joined.you": "You join the game.",
}

_REFUSALS = {
    **REFUSALS,
    "refusal": "That move cannot be made now.",
    "refusal.stale_round": "That move was meant for another round.",
    "refusal.wrong_game.ring": "In this game, everyone passes a card at once.",
    "refusal.wrong_game.stock": "In this game, players draw and discard.",
    "refusal.seat_out.you": "You are out of the game.",
    "refusal.not_your_turn.you": "It is not your turn.",
    "refusal.draw_first.you": "You must draw before discarding.",
    "refusal.discard_first.you": "You must discard before drawing again.",
    "refusal.cannot_draw": "{name} cannot draw that card now.",
    "refusal.cannot_draw.you": "You have no card to draw yet.",
    "refusal.cannot_draw.elsewhere.you": "You can only draw from {source} now.",
    "refusal.source_needed.you": "You must pick the stock or the pile.",
    "refusal.not_in_hand": "{name} does not hold that card.",
    "refusal.not_in_hand.you": "You do not hold {card}.",
    "refusal.choices_missing": "Not everyone has chosen a card to pass.",
    "refusal.has_token": "{name} already has {token}.",
    "refusal.has_token.you": "You already have {token}.",
    "refusal.hand_on_its_way.you": "Your hand is already on its way to {token}.",
    "refusal.hand_on_its_way.feint.you": f"Your {NOT_BACK}",
    "refusal.paused": "No move can be made while the game is paused.",
}

_PROMPTS = {
    "prompt.choose": "Choose a card to pass.",
    "prompt.draw": "Draw a card from {source}.",
    "prompt.discard": "Discard a card.",
    "prompt.discard.before_grab": "You must discard {card} before you grab {token}.",
    "prompt.grab": "You have a set: grab {token}!",
    "prompt.safe": "You have {token}, so you are safe.",
    "prompt.safe.choose": "You are safe, but play on: choose a card to pass.",
    "prompt.safe.draw": "You are safe, but play on: draw a card from {source}.",
    "prompt.safe.discard": "You are safe, but play on: discard a card.",
    "prompt.wait.deal": "Wait for the deal.",
    "prompt.wait.choices": "Wait for {names} to choose.",
    "prompt.wait.pass": "Wait for the pass.",
    "prompt.wait.turn": "It is {name}'s turn.",
    "prompt.wait.discard": "Wait for {name} to discard.",
    "prompt.watching": "You are watching the game.",
    "prompt.out": "You are out, and watching the game.",
}

_NEWS = {
    "prompt.paused": "The game is paused.",
    "prompt.covered": "A bot has your seat.",
    "prompt.away": "The game is paused until a player comes back.",
    "prompt.away.you": "A bot has your seat, and the game is paused until a player comes back.",
    "news.set": "{name} had a set.",
    "news.set.you": "You had a set.",
    "news.set.shared": "{names} each had a set.",
    "news.set.shared.you": "You had a set, and so did {names}.",
    "news.set.nobody": "Nobody had a set.",
    "news.penalty": "{name} takes a penalty.",
    "news.penalty.you": "You take a penalty.",
}

_PARTS = {
    "card": "the {rank} of {suit}",
    "card.Xx": "a joker",
    "card.unseen": "a card",
    **{f"rank.{rank}": name for rank, name in RANK_NAMES.items()},
    **{f"suit.{suit}": name for suit, name in SUIT_NAMES.items()},
    "side.left": "left",
    "side.right": "right",
    "source.stock": "the stock",
    "source.pile": "the pile",
    "source.either": "the stock or the pile",
    "token": "a {token}",
    "token_with_vowel": "an {token}",
    "token.pen": "a pen",
    "token.spoon": "a spoon",
    "lives": "{count} lives",
    "lives.0": "no lives",
    "lives.1": "1 life",
    "losses": "{count} losses",
    "losses.1": "1 loss",
    "others": "{count} others",
    "list.middle": "{before}, {next}",
    "list.end": "{before} and {next}",
    "list.you": "you",
    "name.you": "You",
    "name.quoted": 'Player "{name}"',
}

PHRASES: Mapping[str, str] = MappingProxyType(_EVENTS | _REFUSALS | _PROMPTS | _NEWS | _PARTS)
"""The English templates of `describe`, by key. Override any of them with its `phrases`."""
