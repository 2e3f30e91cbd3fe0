"""The whole game in Spanish. Give `SPANISH` as the `phrases` of `describe` or `how_to_play`.

Run this file to read the rules, and then follow a game from the first player's seat.
"""

import pens

RANKS = {"A": "el as", "K": "el rey", "Q": "la reina", "J": "la jota", "T": "el 10"}
SUITS = {"c": "tréboles", "d": "diamantes", "h": "corazones", "s": "picas"}

SPANISH = {
    "event.dealt": "{name} reparte la ronda {round}.",
    "event.dealt.you": "Repartes la ronda {round}.",
    "event.dealt.of_rounds": "{name} reparte la ronda {round} de {rounds}.",
    "event.dealt.of_rounds.you": "Repartes la ronda {round} de {rounds}.",
    "event.dealt.last": "{name} reparte la ronda {round}, la última.",
    "event.dealt.last.you": "Repartes la ronda {round}, la última.",
    "event.chose": "{name} elige {card} para pasar.",
    "event.chose.you": "Eliges {card} para pasar.",
    "event.passed": "Todos pasan una carta a la {side}.",
    "event.passed.you": "Pasas {gave} a tu {side} y recibes {got}.",
    "event.drew": "{name} roba {card} {source}.",
    "event.drew.you": "Robas {card} {source}.",
    "event.discarded": "{name} descarta {card}.",
    "event.discarded.you": "Descartas {card}.",
    "event.reshuffled": "Se barajan los descartes para formar un mazo nuevo.",
    "event.reached": "{name} alarga la mano hacia {token}.",
    "event.reached.you": "Alargas la mano hacia {token}.",
    "event.token_taken": "{name} toma {token}.",
    "event.token_taken.you": "Tomas {token}.",
    "event.round_ended.too_slow": "{name} no consigue {token}.",
    "event.round_ended.too_slow.you": "No consigues {token}.",
    "event.round_ended.no_set": "{name} toca {token} sin tener jugada.",
    "event.round_ended.no_set.you": "Tocas {token} sin tener jugada.",
    "event.round_ended.baited": "{name} toca {token} sin tener jugada, por fiarse de {names}.",
    "event.round_ended.baited.you": "Tocas {token} sin tener jugada, por fiarte de {names}.",
    "event.round_ended.extra_card": (
        "{name} toca {token} antes de descartar, y con una carta de más no hay jugada."
    ),
    "event.round_ended.extra_card.you": (
        "Tocas {token} antes de descartar, y con una carta de más no hay jugada."
    ),
    "event.round_voided": "Se anula la ronda.",
    "event.life_lost.letters": "{name} lleva {letters}.",
    "event.life_lost.letters.you": "Llevas {letters}.",
    "event.life_lost.lives": "{name} se queda {lives}.",
    "event.life_lost.lives.you": "Te quedas {lives}.",
    "event.life_lost.losses": "{name} lleva {losses}.",
    "event.life_lost.losses.you": "Llevas {losses}.",
    "event.dropped_out": "{name} queda fuera.",
    "event.dropped_out.you": "Quedas fuera.",
    "event.dropped_out.forfeited": "{name} abandona la partida.",
    "event.dropped_out.forfeited.you": "Abandonas la partida.",
    "event.game_ended": "Gana {name}.",
    "event.game_ended.you": "Ganas la partida.",
    "event.game_ended.shared": "Ganan {names}.",
    "event.game_ended.shared.you": "Compartes la victoria con {names}.",
    "event.game_ended.place.you": "{result} Terminas en el puesto {place}.",
    "event.game_ended.place.shared.you": "{result} Compartes el puesto {place} con {names}.",
    "event.joined": "{name} se une a la partida.",
    "event.joined.you": "Te unes a la partida.",
    "refusal": "Ahora no se puede hacer ese movimiento.",
    "refusal.stale_round": "Ese movimiento era para otra ronda.",
    "refusal.wrong_phase.ready": "Todavía no se han repartido las cartas.",
    "refusal.wrong_phase.in_play": "La ronda sigue en juego.",
    "refusal.wrong_phase.round_over": "La ronda ha terminado.",
    "refusal.wrong_phase.game_over": "La partida ha terminado.",
    "refusal.wrong_game.ring": "En este juego, todos pasan una carta a la vez.",
    "refusal.wrong_game.stock": "En este juego, se roba y se descarta.",
    "refusal.seat_out": "{name} está fuera de la partida.",
    "refusal.seat_out.you": "Estás fuera de la partida.",
    "refusal.not_your_turn": "No es el turno de {name}.",
    "refusal.not_your_turn.you": "No es tu turno.",
    "refusal.draw_first": "{name} tiene que robar antes de descartar.",
    "refusal.draw_first.you": "Tienes que robar antes de descartar.",
    "refusal.discard_first": "{name} tiene que descartar antes de volver a robar.",
    "refusal.discard_first.you": "Tienes que descartar antes de volver a robar.",
    "refusal.cannot_draw": "{name} no puede robar esa carta ahora.",
    "refusal.cannot_draw.you": "Todavía no tienes ninguna carta que robar.",
    "refusal.cannot_draw.elsewhere.you": "Ahora solo puedes robar {source}.",
    "refusal.source_needed": "{name} tiene que elegir entre el mazo y el montón.",
    "refusal.source_needed.you": "Tienes que elegir entre el mazo y el montón.",
    "refusal.not_in_hand": "{name} no tiene esa carta.",
    "refusal.not_in_hand.you": "No tienes {card}.",
    "refusal.choices_missing": "No todos han elegido una carta para pasar.",
    "refusal.has_token": "{name} ya tiene {token}.",
    "refusal.has_token.you": "Ya tienes {token}.",
    "refusal.hand_on_its_way.you": "Tu mano ya va hacia {token}.",
    "refusal.hand_on_its_way.feint.you": "Tu mano aún no ha vuelto del amago.",
    "refusal.paused": "No se puede jugar mientras la partida está en pausa.",
    "prompt.choose": "Elige una carta para pasar.",
    "prompt.draw": "Roba una carta {source}.",
    "prompt.discard": "Descarta una carta.",
    "prompt.discard.before_grab": "Tienes que descartar {card} antes de tomar {token}.",
    "prompt.grab": "Tienes jugada: ¡toma {token}!",
    "prompt.safe": "Tienes {token}, así que estás a salvo.",
    "prompt.safe.choose": "Estás a salvo, pero sigue jugando: elige una carta para pasar.",
    "prompt.safe.draw": "Estás a salvo, pero sigue jugando: roba una carta {source}.",
    "prompt.safe.discard": "Estás a salvo, pero sigue jugando: descarta una carta.",
    "prompt.wait.deal": "Espera al reparto.",
    "prompt.wait.choices": "Espera la elección de {names}.",
    "prompt.wait.pass": "Espera a que se pasen las cartas.",
    "prompt.wait.turn": "Es el turno de {name}.",
    "prompt.wait.discard": "Espera a que {name} descarte.",
    "prompt.watching": "Estás viendo la partida.",
    "prompt.out": "Estás fuera, viendo la partida.",
    "prompt.paused": "La partida está en pausa.",
    "prompt.covered": "Un bot ocupa tu asiento.",
    "prompt.away": "La partida está en pausa hasta que vuelva alguien.",
    "prompt.away.you": "Un bot ocupa tu asiento, y la partida espera a que vuelva alguien.",
    "event.passed.bot": "Un bot pasa {gave} por ti, y recibes {got}.",
    "event.drew.bot": "Un bot roba {card} {source} por ti.",
    "event.discarded.bot": "Un bot descarta {card} por ti.",
    "event.reached.bot": "Un bot alarga la mano hacia {token} por ti.",
    "event.token_taken.bot": "Un bot toma {token} por ti.",
    "event.round_ended.no_set.bot": "Un bot toca {token} por ti, sin tener jugada.",
    "event.round_ended.baited.bot": (
        "Un bot toca {token} por ti, sin tener jugada, por fiarse de {names}."
    ),
    "event.round_ended.extra_card.bot": (
        "Un bot toca {token} por ti antes de descartar, y con una carta de más no hay jugada."
    ),
    "prompt.away.resume": (
        "La partida está en pausa con tu mano ya en camino. Vuelve a tu asiento para seguir."
    ),
    "news.set": "{name} tenía jugada en el primer toque.",
    "news.set.you": "Tenías jugada en el primer toque.",
    "news.set.shared": "{names} tenían jugada en el primer toque.",
    "news.set.shared.you": "Tenías jugada en el primer toque, igual que {names}.",
    "news.too_slow": "{name} llegó {seconds} segundos tarde.",
    "news.too_slow.you": "Llegaste {seconds} segundos tarde.",
    "news.set.nobody": "Nadie tenía jugada.",
    "news.penalty": "{name} recibe una penalización.",
    "news.penalty.you": "Recibes una penalización.",
    "rules.tokens": (
        "Por cada jugador menos uno, pon {token} en el centro, a distancias iguales y al alcance "
        "de todos."
    ),
    "rules.pack.matched": (
        "De la baraja, aparta {cards} del mismo valor por jugador, desde los ases hacia abajo."
    ),
    "rules.pack.matched.unordered": "De la baraja, quedaos con {cards} de un valor por jugador.",
    "rules.pack.matched.ranks": "Tomad los valores en este orden: {ranks}.",
    "rules.pack.matched.rest": "Si hacen falta más, seguid de los ases hacia abajo.",
    "rules.pack.fewest.jokers": "Usad {packs}, o más si tras repartir solo sobraran comodines.",
    "rules.starts.alternate": "En las rondas pares, empieza quien está a la derecha de quien da.",
    "rules.starts.anyone": "El resto de las cartas queda en el centro, boca abajo: es el mazo.",
    "rules.loss.letters.few": "Cada derrota da la siguiente letra de {letters}, mientras queden.",
    "rules.loss.letters.space": "El _ es un espacio, y cuenta como una letra.",
    "rules.ending.last_two.of_two": "Si solo juegan dos, gana quien quede.",
    "controls.grab": "Coger: todos te ven alargar la mano, y enseguida tocas.",
    "controls.sneak": (
        "Coger a escondidas: tocas sin que se vea, pero más despacio. Como al coger, tocar primero "
        "sin jugada puede costarte la ronda."
    ),
    "controls.feint": (
        "Amagar: alargas la mano sin tocar, para engañar a los demás. No puedes mover cartas hasta "
        "que vuelva tu mano."
    ),
    "rules.pack.matched.fewer_suits": "Usa solo {suits}.",
    "rules.pack.matched.more_suits": "Para eso hacen falta también {suits} de otra baraja.",
    "rules.pack.fixed": "Usa {packs}.",
    "rules.pack.fewest": "Usa {packs}, o más si al repartir no fuera a sobrar ninguna carta.",
    "rules.pack.ranks": "Deja solo estos valores: {ranks}.",
    "rules.pack.jokers": "Añade {jokers}.",
    "rules.deal": "Alguien baraja y reparte {cards} a cada jugador. No enseñes las tuyas a nadie.",
    "rules.pass": (
        "Un jugador dice «1, 2, 3, pasa» una y otra vez. A cada «pasa», todos dan una carta, boca "
        "abajo, al jugador de su {side}."
    ),
    "rules.pass.alternate": "En las rondas pares, se pasa a la derecha.",
    "rules.starts.left": (
        "Empieza el jugador a la {side} de quien reparte. Las cartas que sobran quedan a su lado, "
        "boca abajo, y son el mazo."
    ),
    "rules.starts.dealer": (
        "Empieza quien reparte. Las cartas que sobran quedan a su lado, boca abajo, y son el mazo."
    ),
    "rules.pace.turns": (
        "Por turnos, hacia la {side}, cada jugador roba una carta y luego descarta una."
    ),
    "rules.pace.free": "No hay turnos. Siempre que puedas, roba una carta y luego descarta una.",
    "rules.discard": "Tus descartes van boca abajo a un montón a tu {side}.",
    "rules.draws.anyone": "Roba la carta de arriba del mazo, o la del montón de tu {side}.",
    "rules.draws.first": (
        "Quien empezó roba solo del mazo. Los demás roban la carta de arriba del montón de su "
        "{side}."
    ),
    "rules.when_empty.oldest": (
        "Cuando se acaba el mazo, todos roban la carta de abajo del montón de su {side}."
    ),
    "rules.when_empty.top": (
        "Cuando se acaba el mazo, todos roban la carta de arriba del montón de su {side}."
    ),
    "rules.when_empty.reshuffle.anyone": (
        "Para robar de un mazo vacío, baraja antes todos los montones y forma otro."
    ),
    "rules.when_empty.reshuffle.first": (
        "Cuando se acaba el mazo, quien empezó baraja el montón de su {side} y forma otro."
    ),
    "rules.draws.alternate": (
        "En las rondas pares, cambia izquierda por derecha, y al revés, en todo lo anterior."
    ),
    "rules.goal.of_a_kind": "Una jugada son {cards} del mismo valor.",
    "rules.goal.jokers_wild": (
        "Una jugada son {cards} del mismo valor, y un comodín vale por cualquier carta."
    ),
    "rules.goal.twos_wild": (
        "Una jugada son {cards} del mismo valor, y un 2 o un comodín vale por cualquier carta."
    ),
    "rules.goal.one_suit": "Una jugada son {cards} del mismo palo.",
    "rules.goal.in_sequence": (
        "Una jugada es una escalera de {cards}, de cualquier palo. El as va al principio o al "
        "final, pero no en medio."
    ),
    "rules.goal.own": "Una jugada son {cards} que cumplen el objetivo «{goal}».",
    "rules.goal.no_jokers": "Un comodín nunca forma parte de una jugada.",
    "rules.grab": "Cuando tengas jugada, toma {token}, a la vista o con disimulo.",
    "rules.grab.after_discard": (
        "Cuando hayas descartado y tengas jugada, toma {token}, a la vista o con disimulo."
    ),
    "rules.scramble": (
        "Entonces cualquiera puede hacer lo mismo, mientras las cartas siguen pasando. Quien se "
        "queda sin nada pierde la ronda."
    ),
    "rules.claim.toucher": (
        "Puedes amagar. Pero si tocas {token} antes que nadie sin tener jugada, pierdes la ronda "
        "en el acto."
    ),
    "rules.claim.anyone": (
        "Puedes amagar. Pero si tocas {token} antes que los demás y nadie tiene jugada, pierdes la "
        "ronda en el acto."
    ),
    "rules.loss.letters": "Con cada derrota te llevas la siguiente letra de {letters}.",
    "rules.loss.out": "Quedas fuera tras {losses}.",
    "rules.loss.put_away": "Cuando alguien queda fuera, retira {token}.",
    "rules.loss.put_away.matched": (
        "Cuando alguien queda fuera, retira {token} y el último valor que apartaste."
    ),
    "rules.next_dealer.left": "Tras cada ronda, el reparto pasa a la izquierda.",
    "rules.next_dealer.right": "Tras cada ronda, el reparto pasa a la derecha.",
    "rules.next_dealer.same": "Reparte siempre el mismo jugador.",
    "rules.next_dealer.loser": "Quien pierde reparte la ronda siguiente.",
    "rules.next_dealer.opener": "Quien tocó primero reparte la ronda siguiente.",
    "rules.next_dealer.out": "Si ese jugador está fuera, reparte el siguiente por su izquierda.",
    "rules.ending.last_one": "Gana el último jugador que quede.",
    "rules.ending.last_two": "Ganan los dos últimos jugadores que queden.",
    "rules.ending.first_out": "En cuanto alguien queda fuera, ganan todos los demás.",
    "rules.ending.rounds": "Tras {rounds}, ganan quienes sigan en juego con menos derrotas.",
    "rules.house_rule": "Por encima de todo eso hay una regla de la casa: {text}",
    "rules.house_rule.untold": "También rige la regla de la casa «{name}».",
    # The article goes with the rank, since it depends on the rank's gender.
    "card": "{rank} de {suit}",
    "card.Xx": "un comodín",
    "card.unseen": "una carta",
    **{f"rank.{rank}": RANKS.get(rank, f"el {rank}") for rank in "AKQJT98765432"},
    **{f"suit.{suit}": name for suit, name in SUITS.items()},
    "side.left": "izquierda",
    "side.right": "derecha",
    # "De" and "el" merge, so the preposition goes with the source.
    "source.stock": "del mazo",
    "source.pile": "del montón",
    "source.either": "del mazo o del montón",
    # A house rule's own token is "a counter", unless it has a key such as "token.cork".
    "token": "una ficha",
    "token_with_vowel": "una ficha",
    "token.pen": "un bolígrafo",
    "token.spoon": "una cuchara",
    "lives": "con {count} vidas",
    "lives.0": "sin vidas",
    "lives.1": "con una vida",
    "losses": "{count} derrotas",
    "losses.1": "una derrota",
    "cards": "{count} cartas",
    "packs": "{count} barajas",
    "packs.1": "una baraja",
    "jokers": "{count} comodines",
    "jokers.1": "un comodín",
    "rounds": "{count} rondas",
    "rounds.1": "una ronda",
    "others": "{count} más",
    "list.middle": "{before}, {next}",
    "list.end": "{before} y {next}",
    "list.you": "ti",
    "name.you": "Tú",
    "name.quoted": "«{name}»",
}

if __name__ == "__main__":
    print(*pens.how_to_play(pens.PENS, phrases=SPANISH), sep="\n", end="\n\n")
    table = [pens.bots.Collector(name) for name in ("Ana", "Beto", "Cruz")]
    for step in pens.replay(pens.bots.play(table, seed=1)):
        view = pens.view(step.state, 0)
        for event in step.events(0):
            print(pens.describe(event, view, phrases=SPANISH))
