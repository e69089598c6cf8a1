name: minimax  # Depth-limited, for one player or two.
depth: null  # Integer, 1 to 256, or null: 9 in a game that short, 6 with up to 16 actions, else 2.
alpha_beta: true  # Boolean. It changes no root score.
order_moves: false  # Boolean. Try first the moves whose leaf value is best.
leaves: zero  # The value at the horizon: zero, network or exact.
checkpoint: pretrained  # A model file, a run folder, or pretrained.
inference: auto  # auto, eigen or torch: what runs the network. auto is eigen on the CPU, if it can.
value_reading: expected  # expected for P(win) - P(loss), or class for the likeliest result.
model: rules  # What it plans in: rules, sham, or a world model's file or run folder.
