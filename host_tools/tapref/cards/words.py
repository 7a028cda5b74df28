"""What the cards say that no pack does, in English and French."""

LANGUAGES = ("en", "fr")

_WORDS = {
    "seat": ("Seat {}", "Place {}"),
    "seat.help": (
        "Tap it to join a match, to name this player as a target, or to say who reacts.",
        "Posez-la pour rejoindre la partie, viser ce joueur ou dire qui réagit.",
    ),
    "undo": ("Undo", "Annuler"),
    "undo.help": (
        "Takes back the last thing that a player did. The screen says what, and asks first.",
        "Reprend la dernière action d'un joueur. L'écran dit laquelle, et demande d'abord.",
    ),
    "rematch": ("Rematch", "Revanche"),
    "rematch.help": (
        "Starts another match with the same players and settings.",
        "Relance une partie avec les mêmes joueurs et les mêmes réglages.",
    ),
    "staff": ("Staff", "Équipe"),
    "staff.help": (
        "For whoever runs a demo station: opens what visitors cannot.",
        "Pour qui tient un stand : ouvre ce qui est fermé aux visiteurs.",
    ),
    "blank": ("Blank tag", "Puce vierge"),
    "blank.help": (
        "A sticker fresh from the roll. Tap it, and the device offers to learn it.",
        "Un autocollant tout neuf. Posez-le : l'arbitre propose de l'apprendre.",
    ),
    "red.help": ("A live round: the target loses 1 life.", "Une vraie balle : la cible perd 1 vie."),
    "blue.help": ("A blank: nobody is hurt.", "Une balle à blanc : personne n'est touché."),
    "character.help": (
        "{} teeth. Tap it to enter the ring, to swap, or to name it as the target.",
        "{} dents. Posez la carte pour une entrée, un échange, ou pour viser.",
    ),
    "combat.help": (
        "Blows against {}. Against anyone else:\u00a0{}.",
        "Coups contre {}. Contre les autres :\u00a0{}.",
    ),
    "others": ("Others", "Les autres"),
    "anyone": ("Anyone", "Tous"),
    "combat.flat": ("Blows against anyone: {}.", "Coups contre tout adversaire : {}."),
    "combat.extra": ("One more if the attacker is: {}.", "Un de plus si l'attaquant est : {}."),
    "sheet": (
        "Print at 100%: a card is 63 × 88 mm. A 25 mm sticker goes on the dotted ring.",
        "Imprimez à 100 % : une carte mesure 63 × 88 mm. L'autocollant de 25 mm va sur le rond pointillé.",
    ),
    "guide": ("Quick guide", "Guide express"),
    "guide.lead": (
        "It says whose turn it is, keeps the score, and says why when it refuses a move.",
        "Il dit à qui est le tour, tient le score et explique chaque coup qu'il refuse.",
    ),
    "guide.screen": ("Your turn", "À vous"),
    "guide.ok": (
        "Does the likeliest thing. OK alone can set up and play a whole match. Hold it to see a secret.",
        "Fait le plus probable : il suffit à jouer toute une partie. Maintenez-le pour voir un secret.",
    ),
    "guide.arrows": (
        "Move among the choices. The bottom of the screen says what each button does now.",
        "Parcourent les choix. Le bas de l'écran dit ce que fait chaque bouton.",
    ),
    "guide.back": (
        "Steps back, or undoes a move. Hold it for the menu: log, corrections, rules, pause, leave.",
        "Revient, ou annule un coup. Maintenu, ouvre le menu : journal, corrections, règles, pause.",
    ),
    "guide.tap": (
        "Tap one card at a time to play it. No sticker? The buttons can play any card.",
        "Posez une carte à la fois pour la jouer. Sans autocollant, les boutons font de même.",
    ),
    "guide.pistol": (
        "Be the last one alive. The pistol holds 12 bullets: remember which have gone.\n"
        "In your turn, draw an object. Then fire twice: at an opponent and at yourself, in either order.\n"
        "A red bullet costs a life, and a blue one nothing.\n"
        "Play objects before a shot, one of each kind. Those with the loop sign can be played at any time.\n"
        "Once a turn, you may discard 3 objects for a life.",
        "Restez le dernier en vie. Le pistolet a 12 balles : retenez celles qui sont sorties.\n"
        "À votre tour, piochez un objet. Puis tirez deux fois : sur un adversaire et sur vous, "
        "dans l'ordre voulu.\n"
        "Une balle rouge coûte une vie ; une bleue, rien.\n"
        "Jouez vos objets avant un tir, un de chaque sorte. Ceux qui portent la boucle "
        "se jouent à tout moment.\n"
        "Une fois par tour, 3 objets défaussés rendent une vie.",
    ),
    "guide.molars": (
        "Be the first to knock out 7 characters. Each player has a family, with one of them on the ring.\n"
        "In your turn, attack with a combat card. It gives the number of blows against that character.\n"
        "In each blow you throw 3 molars, and the defender 1.\n"
        "Lost teeth stay lost. With none left, a character is out and another enters.\n"
        "Keep 5 cards in hand: draw as soon as you play.",
        "Le premier à 7 K.-O. gagne. Chacun a une famille, dont un membre est sur le ring.\n"
        "À votre tour, attaquez avec une carte combat : elle donne le nombre de coups contre ce personnage.\n"
        "À chaque coup, vous lancez 3 molaires et le défenseur 1.\n"
        "Les dents ne repoussent pas. Qui n'en a plus est K.-O., et un autre entre.\n"
        "Gardez 5 cartes en main : piochez dès que vous jouez.",
    ),
    "guide.trouble": ("If something goes wrong", "En cas de pépin"),
    "guide.remedies": (
        "The wrong card? Press Back: the screen says what it will undo.\n"
        "The power went? Plug it in again. The match comes back by itself.\n"
        "Your card says otherwise? The table has the last word: hold Back and make a correction.\n"
        "An unknown sticker? The device offers to learn which card it is on.",
        "Mauvaise carte ? Appuyez sur Retour : l'écran dit ce qu'il va annuler.\n"
        "Plus de courant ? Rebranchez : la partie revient toute seule.\n"
        "Votre carte dit autre chose ? La table a le dernier mot : maintenez Retour et corrigez.\n"
        "Autocollant inconnu ? L'arbitre propose d'apprendre sur quelle carte il est.",
    ),
    "guide.credit": (
        "Tapref is unofficial. Pistol is by Tom Charpin (Topi Games); the rulebook of Molars names "
        "no author. The art is our own, and most card effects and numbers are house values.",
        "Tapref n'est pas officiel. Pistol est de Tom Charpin (Topi Games) ; la règle de Molars ne nomme pas "
        "d'auteur. Les dessins sont les nôtres ; la plupart des effets et nombres sont des valeurs maison.",
    ),
}


def say(language: str, key: str, *values: object) -> str:
    return _WORDS[key][LANGUAGES.index(language)].format(*values)
