-- At each step every bud, A, turns into
-- a stem and three new buds.
grammar "twig" {
  axiom = "A",
  rules = {
    "A -> F ! [&A] /// [&A] /// [&A]",
  },
  modules = {
    A = {
      spawn = ball {
        radius = 0.24,
        paint = "#ff9fb8",
      },
    },
  },
  steps = 3,
  angle = 40,
  width = 0.26,
  colors = { "#7fb069" },
}
