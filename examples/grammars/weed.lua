-- Figure 1.24f of The Algorithmic Beauty of Plants (Prusinkiewicz and Lindenmayer, 1990).
-- The rules are the book's. The interpretation rules only change how the word is drawn.
grammar "weed" {
  axiom = "X",
  rules = {
    "X -> F-[[X]+X]+F[+FX]-X",
    "F -> FF",
  },
  interpret = {
    "X -> Tip",
    "+ -> !'+", -- each turn thins the stem and takes the next colour
  },
  modules = {
    "X",
    Tip = {
      spawn = blade { length = 2.6, width = 1.1, rows = 4, columns = 2, arch = 20, paint = { 0.74, 0.17, 134 } },
    },
  },
  steps = 5,
  angle = 22.5,
  width = 1.5,
  taper = 0.8,
  colors = { { 0.48, 0.08, 70 }, { 0.52, 0.11, 120 }, { 0.56, 0.13, 140 }, { 0.64, 0.15, 140 } },
  view = { backdrop = { 0.94, 0.045, 95 } },
}
