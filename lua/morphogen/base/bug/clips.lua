-- The bug's own manner: it hangs under its wings. They buzz by motions of their own, since a beetle's cases keep still.
return {
  {
    like = "fly",
    duration = 0.6,
    frames = 40,
    speed = 1.4,
    events = { flap = {} },
    trunk = { pitch = { hold = -10, swing = 2 } },
    limbs = { wing = { up = 0, out = 0 } },
  },
}
