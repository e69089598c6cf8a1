#import "results.typ": *

#let hybrid = "MCTSnet, hybrid"
#let puct = "classic, PUCT"
#let accuracy(search, simulations) = percent("connect4", "accuracy", search: search, simulations: simulations)
#let match(terms, opponent: "puct", ..rest) = score("connect4_match", "score", terms: terms, opponent: opponent, ..rest)

#set document(title: "Does learned search beat classic search, and why?")
#set page(paper: "a4", margin: 2.3cm, numbering: "1")
#set text(size: 10pt)
#set par(justify: true)
#set heading(numbering: "1.1")
#show figure.caption: set text(size: 9pt)

#align(center)[
  #text(size: 16pt, weight: "bold")[Does learned search beat classic search, and why?]

  The mctsnet project
]

#pad(x: 1.2cm)[
  *Abstract.* A learned tree search beats tuned classic search on the same position network, where exact labels teach it. In whole games of Connect Four our MCTSnet scores
  #match("450 calls a game") against PUCT at equal network calls, and at 25 simulations it is as accurate as PUCT at 100. In Sokoban it solves
  #percent("boxoban", "solved", digits: 1, levels: "medium", agent: "mctsnet")% of Boxoban's medium levels, against
  #percent("boxoban", "solved", digits: 1, levels: "medium", agent: "best_first")% for a hand-written best-first search, with under two thirds of the calls.
  In Connect Four it is a hybrid, which sees visit counts and mean values beside its learned memory. Ablations show that its hand-set start gives three quarters of its gain in accuracy over the network alone, and that training gives all of its lead over PUCT.
  Two purely learned designs come near PUCT by imitating a hand-written search. Without exact labels, on the same network, a hybrid wins in Othello and Hex, and is level in Go and Connect Four. If the baseline's tower trains on for about as long as the search did, that lead goes in Othello and becomes a heavy loss in Hex, and in self-play at equal training time the hybrid loses Connect Four to AlphaZero. Everything trains on two CPU cores.
]

= The question

MCTSnet @mctsnet keeps the skeleton of Monte Carlo tree search and learns its rules: what a node remembers, how a child's
memory changes its parent's, where the next simulation goes, and which move is played. It was shown on Sokoban, after some 80 million training examples.
We ask what it gains over classic search when both have the same position network, the same labels and the same care, on two CPU
cores. Other implementations exist, among them a batched one in C++ in SakodaShintaro/Miacis.

= Method

*The search.* Every node has a memory $h$. A simulation descends from the root by a policy $pi$, embeds the new position with a
residual tower, and updates each memory on its path by a backup network $beta$. A readout $rho$ turns the memories of the root and its
children into a policy and a value. With $l_m$ the readout's loss after $m$ of $M$ simulations, and $z_m$ the moves drawn in simulation
$m$, training follows
$ nabla 1/M sum_m l_m - w sum_m R_m nabla log pi(z_m), quad R_m = sum_(k >= m) gamma^(k - m) (l_(k - 1) - l_k), $
with $R_m$ centred over the batch and scaled, $gamma = 0.6$ and $w = 0.01$; in Connect Four $M$ rises from 20 to 44. The loss $l$ is minus the logarithm of the probability of all best moves together, plus
cross-entropies on the exact value of the position and of each move. The tower is trained first, with its own policy and value heads, and then frozen.
The search's training prefers the examples that the tower doubts, and its weights undo only part of that preference. The designs of @founding train otherwise.

*What we changed.* A memory has 32 numbers. The backup is a GRU that begins from a node's first memory each time and reads all its children, so a memory has no past in which to drift. A few of its numbers are a _tally_, the running mean of the tower's values below the node, which is
kept by a fixed rule, and the backup and $pi$ also read visit counts: hence the name _hybrid_. The simulation policy sees the root, and begins as the prior divided by a power of the visits. The readout also learns a _doubt_, by which a search on a clock of calls decides when to stop.

*The baselines* are the tower's policy alone, UCT @uct with rollouts or the tower's values, PUCT @alphazero and Gumbel
search @gumbel. They use the very tower that MCTSnet searches with. Where MCTSnet shares equal positions, proves won and lost nodes, keeps its tree or plays on a clock, so do they.
A simulation evaluates at most one position, for every agent alike.

*Measures.* Accuracy is the share of moves that keep the exact value, in positions where some move does not. A hash of each
position, reduced by symmetry, assigns it to training, validation or test. Games begin after random moves, and each opening is played
from both seats. Every agent's constants are tuned on the first seed's tower, or in Othello and Hex on each seed's, for accuracy on validation positions and for games by play. Brackets are 95% intervals: Student's $t$
over seeds, or the run's own where there is one seed. A difference is paired, and its interval adds the variance over seeds
to that over positions. The appendix gives the seeds of the main tables.

= Connect Four <connect4>

The tower has two blocks of 32 channels, and is also shown each player's open lines. It and the search learn from the same 450,000 exactly labelled positions, from games between searches.

At 25 simulations the hybrid keeps the exact value in #accuracy(hybrid, 25)% of the test positions, against
#accuracy(puct, 25)% for PUCT, the best classic search: a sixth fewer errors (@table-connect4_margins). PUCT matches that at 100 simulations (#accuracy(puct, 100)%), where the hybrid has #accuracy(hybrid, 100)%.
The gain lies between plies 8 and 23 (@table-connect4_phases).

The lead carries to whole games (@curves). The hybrid scores #score("connect4_margins", "score", search: hybrid) at 25 simulations a move, and #match("450 calls a game") when each side shares 450 calls over its game (@table-connect4_match).
Its calls cost more (@table-connect4_time), and at equal time it scores #match("equal time"). If PUCT's tower trains on for somewhat longer than the search took (@table-connect4_training), the score is #match("equal training time").
Against PUCT with ten times the search it loses, with #match("450 calls against 250 simulations a move").
We had aimed at a quarter fewer errors, and at scores of 0.58 at equal calls and 0.54 at equal time.

#result-table("connect4_margins")
#figure(
  grid(columns: 2, plot("connect4", "accuracy"), plot("connect4", "elo")),
  caption: [Accuracy and strength against simulations a move (@table-connect4). The series are drawn slightly apart.],
) <curves>
#for name in ("connect4_match", "connect4_phases", "connect4_time", "connect4_training") { result-table(name) }

= What is learned, and what is classic <ablations>

#let change(name) = points("ablations", "gain", change: name)
#let played(name) = score("ablations", "score", change: name)
#let reached(name) = percent("ablations", "accuracy", change: name)

Each row of @table-ablations changes one thing and plays the unchanged default, on three towers and with constants tuned by play. A change to the backup, $pi$ or the statistics trains the search anew, like that default for half of the full training's steps.

*Most of the gain over the tower is classic, and the lead over PUCT is learned.* The tower alone has #percent("connect4_margins", "accuracy", search: "none, the tower alone")%. Before any training the search is a hand-set one, which descends by prior and visits and reads the tally, and it has
#reached("left at its start")%. Tuned PUCT has #reached("PUCT instead")%, and the trained search #reached("none")%. In games the untrained search scores #played("left at its start") against the trained one, and PUCT #played("PUCT instead").

*No one part holds that lead.* With the _backup_ left at random weights, accuracy changes by #change("left at its random start") points, and the score is #played("left at its random start").
With _$pi$_ left at its start the score is #played("left at its hand-set start"). So REINFORCE does help in games, though @table-gradient shows how noisy it is: even over 4,096 searches its variance is of the order of its squared norm. Descents by the bare prior, which ignore the visits, score #played("the tower's prior").

*In games the classic statistics are worth about as much as that lead.* Without the tally, and with no visits for the backup, accuracy hardly moves, by #change("no tally, nor visits for the backup"), but the score is #played("no tally, nor visits for the backup").
*The graph adds nothing measurable* to a search that was trained with it: it scores #played("no transpositions") when transpositions are switched off, and #played("no proofs") when proofs are.

#let stopped(shares) = score("connect4_clock", "score", shares: shares)
*Learning when to stop helps.* In the fully trained search, even shares of the clock score #stopped("even") against the learned doubt, and a hand-written doubt #stopped("hand-written doubt") (@table-connect4_clock).

All three designs go on gaining to 250 simulations, past the lengths of their training, though the gated residual's memory grows all the way (@table-memory).

#for name in ("ablations", "connect4_clock", "memory", "gradient") { result-table(name) }

= Sokoban <sokoban>

A puzzle needs one line to its goal, so here the simulation policy's scores add up along a path, and each simulation takes the untried move with the greatest sum. It begins as best-first search,
and learns from an exact solver which move of its frontier is nearest to a solution. The tower has ten blocks of 32 channels and sees where the player can walk. It learns from Boxoban's training levels @boxoban, and from the
positions that it reaches in generated levels or that a search opens @dagger. Both searches have that tower, and both are tuned on other medium levels. Best-first's grid was widened once after its test had been seen, because its best lay on an edge.

On a clock of calls the learned search solves #points("boxoban", "gain", digits: 1, levels: "medium", agent: "mctsnet") points more of the medium levels than best-first does, with
#figure-of("boxoban", "calls", digits: 0, levels: "medium", agent: "mctsnet") calls a level against #figure-of("boxoban", "calls", digits: 0, levels: "medium", agent: "best_first") (@table-boxoban).
Giving the search's training time to best-first's tower gains only #points("boxoban", "gain", digits: 1, levels: "medium", agent: "best_first_long"). On the hard levels it saves as many calls, but its lead in levels solved is within the noise. Both solve nearly all unfiltered levels, where it saves few calls.
A call of the learned search takes longer, so at equal time the two are about level (@sokoban-curves).

#result-table("boxoban")
#figure(
  box(width: 70%, stack(plot("sokoban_calls", "solved", across: "calls"), plot("sokoban_calls", "solved", across: "time"))),
  caption: [Medium levels solved, against the mean calls and the mean time of a level (`table=sokoban_calls`).],
) <sokoban-curves>

The gain comes from training the simulation policy (@table-boxoban_parts). Leaving it at its start changes the medium levels solved by #points("boxoban_parts", "gain", digits: 1, levels: "medium", agent: "frozen_policy") points, and undoes all of the saving; that start is a little weaker than tuned best-first. Leaving the backup at its random start changes them by
#points("boxoban_parts", "gain", digits: 1, levels: "medium", agent: "frozen_backup"), so training it adds nothing measurable. A random backup still carries news up the tree, so this leaves open whether a deadlock in one branch tells the search which others are dead.

#result-table("boxoban_parts")

Guez et al. report 84% of levels solved by MCTSnet at 25 simulations a move, 65% by PUCT and 30% by UCT with a value network, which is `uct_network` in @table-sokoban; we have these figures at second hand. The settings differ: they had levels of their own, and
labels from a long search that itself solved about 92%. Every agent here may also keep its tree between moves, share equal positions, follow a proven line and avoid positions that it has been in, if that helps it on validation levels.
Ours solves #percent("sokoban", "test", digits: 1, agent: "mctsnet")% of the unfiltered levels, and PUCT #percent("sokoban", "test", digits: 1, agent: "puct")%.

#result-table("sokoban")

= The founding designs <founding>

The design of Guez et al. (`gated`) and the one proposed for the Go engine dream-go (`plain`) see no visits and no mean values, and read the root's memory alone. In training a hand-written search looks on, and $rho$ and $pi$ imitate it at every node that a simulation changes.
With that _tutor_, both remove over half of their errors in Connect Four by 25 simulations (@table-founding). Without it they gain next to nothing (@table-founding_aids), and training end to end afterwards adds nothing measurable.
On the terms of @connect4 the first is as accurate as PUCT, but both lose to it in games, for which their one constant was not tuned, with
#score("connect4_margins", "score", search: "MCTSnet, of Guez et al.") and #score("connect4_margins", "score", search: "MCTSnet, of dream-go") (@table-connect4_margins).

#result-table("founding")
#result-table("founding_aids")

@table-claims tests the claims of Guez et al. with their backup, simulation policy and readout, on the tower of @sokoban. That tower is strong: with no search, and its moves drawn so that it can leave a loop, the model solves
#percent("claims", "second", digits: 1, claim: "25 simulations above none")%, which is already their figure. The search adds to that, and the real model matters. But the form of the backup does not, and no learned simulation policy is measurably better than the prior, so $gamma$ has nothing to act on.
Our tower is deeper than theirs, and with nineteen levels in twenty solved, a difference of a point is within the noise.

#result-table("claims")

= Go <go>

On 9x9 the tower learns the raw policy and value of a small KataGo network in 250,000 positions. The default MCTSnet then learns from PUCT at 400 and at 800 simulations over that tower.
At 100 simulations it scores #score("go", "score", agent: "mctsnet", opponent: "GNU Go") against GNU Go at level 10, and #score("go", "score", agent: "mctsnet", opponent: "puct") against tuned PUCT (@table-go).
The plain design scores #score("go", "score", agent: "mctsnet_plain") against itself with no search; its four networks are convolutional there, and dense ones do not learn to search in as many steps (@table-go_aids).
On 19x19, from 191 recorded games, it learns to ignore its search: its held-out loss is #figure-of("go_19x19", "at_0", digits: 3) before it and #figure-of("go_19x19", "at_25", digits: 3) after.

#result-table("go")
#result-table("go_aids")

= Othello and Hex

No solver labels these games, and the tower learns by Gumbel self-play. A longer search over that tower then values the moves in MCTSnet's own games, and MCTSnet learns to throw little of that value away.
The teacher is Gumbel search at 128 simulations, and in Othello the games begin near the start. In short trials PUCT taught worse, probably because a move that it leaves untried is labelled bad. Against PUCT the hybrid scores
#score("boards", "puct", game: "Othello 8x8") in Othello and #score("boards", "puct", game: "Hex 11x11") in Hex, and against Gumbel search
#score("boards", "gumbel", game: "Othello 8x8") and #score("boards", "gumbel", game: "Hex 11x11") (@table-boards). We had aimed at 0.55 against the better of the two. Both games' means pass that, though their intervals do not. The recipes were chosen on the first seed's towers, and each seed's constants are tuned on 200 games a trial.
In exact endgames its accuracy differs from PUCT's by #points("othello", "gain", agent: "mctsnet") points in Othello, and by #points("hex", "gain", agent: "mctsnet") in Hex. Those endgames come from random play, and are unlike the towers' own games.

*The same training time does as much for the tower in Othello, and far more in Hex.* Where Gumbel search's tower trains on for about as long as MCTSnet's search did, MCTSnet falls to #score("boards_training", "gumbel_alone", game: "Othello 8x8") in Othello, and to
#score("boards_training", "gumbel_alone", game: "Hex 11x11") in Hex, whose tower had trained for only eight minutes (@table-boards_training).
A search that is trained anew on the stronger Hex tower scores #score("boards_training", "both", game: "Hex 11x11") against Gumbel search on it. Each seed is above a half, but three seeds do not establish that lead.

#result-table("boards")
#result-table("boards_training")
#result-table("othello")
#result-table("hex")

= Without a solver <no-solver>

#let own(opponent, terms) = score("selfplay_match", "score", opponent: opponent, terms: terms)

Here each search learns Connect Four from its own games, with a recipe chosen in short trials. Both kinds of AlphaZero gain much from fresher games and smaller batches (@table-selfplay_towers).
MCTSnet spends half its time on AlphaZero's tower, and half on imitating a longer PUCT over that tower. At equal time other labels, more games and a deeper teacher did no better, and a tower that learns on did worse; only three times the training drew level with PUCT (@table-selfplay_searches).

*At equal training time MCTSnet loses to AlphaZero*, with #own("AlphaZero", "equal training time"), where we had aimed at 0.55. It is level with Gumbel AlphaZero, at #own("Gumbel AlphaZero", "equal training time") (@table-selfplay_match).
Against PUCT on its own tower it scores #own("AlphaZero", "the same tower"), so the search's half of the time buys nothing, and the tower's second half does. Its accuracy trails AlphaZero's in the shorter runs, and is within the noise of it in the longest (@selfplay-curve).

#for name in ("selfplay_match", "selfplay") { result-table(name) }
#figure(
  box(width: 70%, plot("selfplay_curve", "accuracy", across: "minutes")),
  caption: [Exact accuracy at 25 simulations against the CPU time of self-play (`table=selfplay_curve`).],
) <selfplay-curve>
#for name in ("selfplay_towers", "selfplay_searches") { result-table(name) }

= PPO against Gumbel AlphaZero

#let ppo(game) = score("ppo", "ppo_gumbel", game: game)

PPO @ppo learns a policy with no search at all, and the-puzzler/selfplay reports that this policy beats that of Pgx's released Gumbel AlphaZero in Othello, Hex and Go after a billion environment steps. We give both the same tower of four blocks, seven trials in each of Othello and Hex
(@table-ppo_trials), and the same CPU time. Gumbel AlphaZero gains most from a shorter search in more games, and from targets nearer the game's outcome.

*After eight CPU minutes each, PPO loses in Othello and Go and is level in Hex*, with #ppo("Othello 8x8"), #ppo("Go 9x9") and #ppo("Hex 11x11") (@table-ppo).
The order depends on the length of the runs and on the measure (@ppo-curves). After three minutes PPO is far ahead in Go, and by environment steps, which is the published measure, or by network passes it leads in Hex and Go throughout. In Othello it soon nearly stops improving.

Hex has each method's best trial there, and the other games its best on average. Two things may favour Gumbel AlphaZero: it alone sees each example through a random symmetry of the board, and PPO's two gains in Hex were joined only at higher learning rates.
Our PPO also has no pool of opponents, and our runs are at least a hundred times shorter than the published ones.

#result-table("ppo")
#figure(
  grid(columns: 3, ..for game in ("othello", "hex", "go") {
    ("steps", "passes", "minutes").map(cost => plot("ppo_" + game, "elo", across: cost))
  }),
  caption: [
    Strength of the raw policies against environment steps, network passes and time: from the top in Othello, Hex and Go. Each point is a run of its own, and Elo is against Gumbel AlphaZero's middle run, with a clean sweep counted as half a game short of one
    (`table=ppo_othello`, `ppo_hex`, `ppo_go`).
  ],
) <ppo-curves>
#result-table("ppo_trials")

= In a learned model of the rules

Tic-tac-toe is small enough to check a search in every position, and here each search plans in a _learned_ model of the rules. An exact tower needs no search, so
there is also one that is too small to be exact. The towers have seen the positions, and UCT and PUCT are not tuned. MCTSnet repairs that tower's errors while the model is good. It was trained on the true rules,
and in a poor model it is no more accurate than PUCT on that tower: both are then less accurate than no search at all, and in the poorer models MCTSnet also loses more games. On the exact tower it has learned to ignore its search, so a poor model misleads only PUCT and UCT.

The opponent in @table-losses is a minimax to the end of the game, and the published column is from a study of planning in a learned model of tic-tac-toe, which we know only at second hand and cannot cite. In @table-degradation a position is
_tactical_ if a single move keeps the value without ending the game, and a seat is _beatable_ if the exact best response wins against the agent there.

#tictactoe-table("losses")
#tictactoe-table("degradation")

= The answer

With exact labels for the whole task, learned search beats the best classic search that we could tune on the same network: by a few points in whole games of Connect Four (@connect4), and with a third fewer calls in Sokoban (@sokoban).
It gets there by starting from a classic search and learning to improve on it. In Sokoban the gain is in where the simulations go, and in Connect Four it is spread over the parts (@ablations).
Where a longer classic search is the only teacher, the pupil passes the classic searches of its own budget in Othello and Hex. But its training time does at least as much for the tower in Othello, far more in Hex (@table-boards_training), and more in Connect Four (@no-solver).

= Limits

- The networks are small, and train for minutes or hours of one core, so nothing here says how the margin changes with scale.
- The searches of Othello and Hex have three seeds. So has Connect Four for the hybrid and the classic searches, which share their data, and in self-play for the hybrid and AlphaZero. All else is of one.
- Self-play is free to reach the test's positions, though it never sees their labels.
- In Go no baseline's tower gets the time that the search trains for, which favours MCTSnet.
- The method was chosen on validation positions and levels, but in several rounds, between which test results were seen. Connect Four has so few openings of four moves that tuning by play meets those of the test.
- Elo is against one opponent, and not from a fit over a round robin.

#bibliography("references.yml", title: "References")

#counter(heading).update(0)
#set heading(numbering: "A")

= Every budget and seed

#result-table("connect4")
#for name in ("connect4_margins", "connect4", "connect4_match", "connect4_clock", "connect4_training", "ablations", "boards", "boards_training", "selfplay_match") {
  result-table(name, part: "seed_cells")
}
