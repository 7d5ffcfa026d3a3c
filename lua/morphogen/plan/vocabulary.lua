-- The words of a plan, each with the module that holds its `shape`. In content, `sweep { ... }` only sets
-- `kind = "sweep"` on its table, so the sandbox needs these names and nothing behind them.
return {
  sweep = "morphogen.plan.sweep",
  blade = "morphogen.plan.blade",
  ball = "morphogen.plan.ball",
  card = "morphogen.plan.card",
  blend = "morphogen.plan.blend",
  branches = "morphogen.plan.branches",
  asset = "morphogen.plan.asset",
  scatter = "morphogen.plan.scatter",
  hide = "morphogen.plan.hide",
  joint = "morphogen.plan.joint",
  motion = "morphogen.plan.motion",
  palette = "morphogen.plan.palette",
  coat = "morphogen.plan.coat",
  finish = "morphogen.plan.finish",
  face = "morphogen.plan.face",
  proportions = "morphogen.plan.proportions",
  organ = "morphogen.plan.organ",
}
