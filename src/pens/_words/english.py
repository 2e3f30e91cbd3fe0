"""Every word that a player is told. The keys and their fields are public, so none may change."""

from collections.abc import Mapping
from types import MappingProxyType

from .._rules.sentences import REFUSALS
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
    "refusal.hand_on_its_way.feint.you": "Your hand is not back from its feint yet.",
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
    "event.passed.bot": "A bot passes {gave} for you, and you get {got}.",
    "event.drew.bot": "A bot draws {card} from {source} for you.",
    "event.discarded.bot": "A bot discards {card} for you.",
    "event.reached.bot": "A bot reaches for {token} in your place.",
    "event.token_taken.bot": "A bot takes {token} for you.",
    "event.round_ended.no_set.bot": "A bot touches {token} for you, with no set.",
    "event.round_ended.baited.bot": (
        "A bot touches {token} for you, with no set, baited by {names}."
    ),
    "event.round_ended.extra_card.bot": (
        "A bot touches {token} for you before discarding, and a hand with an extra card is not a "
        "set."
    ),
    "prompt.away.resume": (
        "The game is paused with your grab under way. Take your seat back to carry on."
    ),
    "news.set": "{name} had a set at the first touch.",
    "news.set.you": "You had a set at the first touch.",
    "news.set.shared": "{names} each had a set at the first touch.",
    "news.set.shared.you": "You had a set at the first touch, and so did {names}.",
    "news.set.nobody": "Nobody had a set.",
    "news.too_slow": "{name} was {seconds} seconds too slow.",
    "news.too_slow.you": "You were {seconds} seconds too slow.",
    "news.penalty": "{name} takes a penalty.",
    "news.penalty.you": "You take a penalty.",
}

_RULES = {
    "rules.tokens": (
        "For every player but one, put {token} in the middle, spaced evenly and in easy reach."
    ),
    "rules.pack.matched": (
        "From the pack, keep {cards} of one rank for each player, from the aces down."
    ),
    "rules.pack.matched.unordered": "From the pack, keep {cards} of one rank for each player.",
    "rules.pack.matched.ranks": "Take the ranks in this order: {ranks}.",
    "rules.pack.matched.rest": "Take any more from the aces down.",
    "rules.pack.matched.fewer_suits": "Use only {suits}.",
    "rules.pack.matched.more_suits": "That takes the {suits} of a second pack.",
    "rules.pack.fixed": "Use {packs} of cards.",
    "rules.pack.fewest": "Use {packs} of cards, or more if the deal would leave none over.",
    "rules.pack.fewest.jokers": (
        "Use {packs} of cards, or more if the deal would leave none over but jokers."
    ),
    "rules.pack.ranks": "Keep only these ranks: {ranks}.",
    "rules.pack.jokers": "Add {jokers}.",
    "rules.deal": (
        "Pick a dealer, who shuffles and deals {cards} to each player. Show yours to nobody."
    ),
    "rules.pass": (
        'One player calls "1, 2, 3, pass", again and again. At each "pass", everyone slides one '
        "card, face down, to the player on their {side}."
    ),
    "rules.pass.alternate": "In every second round, pass to the right instead.",
    "rules.starts.left": (
        "The player on the dealer's {side} starts. The rest of the cards lie beside them, face "
        "down, as the stock."
    ),
    "rules.starts.dealer": (
        "The dealer starts. The rest of the cards lie beside them, face down, as the stock."
    ),
    "rules.starts.alternate": "In every second round, the player on the dealer's right starts.",
    "rules.starts.anyone": "The rest of the cards lie in the middle, face down, as the stock.",
    "rules.pace.turns": "Take turns, going {side}, to draw a card and then discard one.",
    "rules.pace.free": "There are no turns. Whenever you can, draw a card and then discard one.",
    "rules.discard": "Your discards go face down on a pile to your {side}.",
    "rules.draws.anyone": "Draw the top card of the stock, or of the pile on your {side}.",
    "rules.draws.first": (
        "Whoever started draws only from the stock. The others draw the top card of the pile on "
        "their {side}."
    ),
    "rules.when_empty.oldest": (
        "Once the stock is gone, everyone draws from the bottom of the pile on their {side}."
    ),
    "rules.when_empty.top": (
        "Once the stock is gone, everyone draws from the top of the pile on their {side}."
    ),
    "rules.when_empty.reshuffle.anyone": (
        "To draw from an empty stock, first shuffle all the piles into a new one."
    ),
    "rules.when_empty.reshuffle.first": (
        "When the stock is gone, whoever started shuffles the pile on their {side} into a new one."
    ),
    "rules.draws.alternate": "In every second round, swap left and right in all of this.",
    "rules.goal.of_a_kind": "A set is {cards} of one rank.",
    "rules.goal.jokers_wild": "A set is {cards} of one rank, and a joker stands for any card.",
    "rules.goal.twos_wild": "A set is {cards} of one rank, and a 2 or a joker stands for any card.",
    "rules.goal.one_suit": "A set is {cards} of one suit.",
    "rules.goal.in_sequence": (
        "A set is a run of {cards}, in any suits. An ace is high or low, but not both."
    ),
    "rules.goal.own": 'A set is {cards} that meet the goal "{goal}".',
    "rules.goal.no_jokers": "A joker is never part of a set.",
    "rules.grab": "When you hold a set, grab {token}, openly or by stealth.",
    "rules.grab.after_discard": (
        "When you have discarded and hold a set, grab {token}, openly or by stealth."
    ),
    "rules.scramble": (
        "Then anyone may take one, while the cards keep moving. Whoever gets none loses the round."
    ),
    "rules.claim.toucher": (
        "You may pretend to grab. But if you are the first to touch {token}, and you hold no set, "
        "you lose the round at once."
    ),
    "rules.claim.anyone": (
        "You may pretend to grab. But if you are the first to touch {token}, and nobody holds a "
        "set, you lose the round at once."
    ),
    "rules.loss.letters": "Each loss earns you the next letter of {letters}.",
    "rules.loss.letters.few": "Each loss earns you the next letter of {letters}, while they last.",
    "rules.loss.letters.space": "The _ is a space, which counts as a letter.",
    "rules.loss.out": "You are out after {losses}.",
    "rules.loss.put_away": "When a player is out, put {token} away.",
    "rules.loss.put_away.matched": (
        "When a player is out, put away {token} and the last rank that you kept."
    ),
    "rules.next_dealer.left": "After each round, the deal passes to the left.",
    "rules.next_dealer.right": "After each round, the deal passes to the right.",
    "rules.next_dealer.same": "The same player deals every round.",
    "rules.next_dealer.loser": "The loser deals the next round.",
    "rules.next_dealer.opener": "Whoever touched first deals the next round.",
    "rules.next_dealer.out": "If that player is out, the next on their left deals.",
    "rules.ending.last_one": "The last player left wins.",
    "rules.ending.last_two": "The last two players left both win.",
    "rules.ending.last_two.of_two": "If only two play, the last one left wins.",
    "rules.ending.first_out": "As soon as one player is out, all the others win.",
    "rules.ending.rounds": "After {rounds}, those still in with the fewest losses win.",
    "rules.house_rule": "House rule, which overrides the above: {text}",
    "rules.house_rule.untold": 'The house rule "{name}" also applies.',
}

# For a frontend to show beside its buttons.
_CONTROLS = {
    "controls.grab": "Grab: everyone sees you reach, and a moment later you touch.",
    "controls.sneak": (
        "Sneak: you touch with no reach, but more slowly. As with a grab, touching first with no "
        "set can lose the round."
    ),
    "controls.feint": (
        "Feint: you reach but do not touch, to bait the others. You can move no card until your "
        "hand is back."
    ),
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
    "cards": "{count} cards",
    "packs": "{count} packs",
    "packs.1": "1 pack",
    "jokers": "{count} jokers",
    "jokers.1": "1 joker",
    "rounds": "{count} rounds",
    "rounds.1": "1 round",
    "others": "{count} others",
    "list.middle": "{before}, {next}",
    "list.end": "{before} and {next}",
    "list.you": "you",
    "name.you": "You",
    "name.quoted": 'Player "{name}"',
}

PHRASES: Mapping[str, str] = MappingProxyType(
    _EVENTS | _REFUSALS | _PROMPTS | _NEWS | _RULES | _CONTROLS | _PARTS
)
"""The English templates of `describe` and `how_to_play`, by key. Override any with `phrases`."""
