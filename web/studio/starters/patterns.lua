-- What a new pattern can start from, besides the pattern of my_mod.lua.

pattern "stripes" {
  fields = {
    {
      name = "seeds",
      noise = { grain = 3 },
    },
    {
      name = "grown",
      reaction = {
        start = "4 * seeds + .1",
        feed = 0.046,
        kill = 0.0622,
        stretch = 0.35, -- combs them
        steps = 450,
      },
    },
  },
  colors = {
    coat = "#fdf1dc",
    marking = "#7a5fd3",
  },
  layers = {
    {
      field = "grown",
      ramp = {
        { level = 0.22, color = "marking" },
      },
    },
  },
  worn = { scale = 0.005 },
}

pattern "dots" {
  fields = {
    {
      name = "dots",
      discs = {
        radius = 4,
        smallest = 2,
        gap = 3,
      },
    },
  },
  colors = {
    coat = "#fdf1dc",
    marking = "#7a5fd3",
  },
  layers = {
    {
      field = "dots",
      ramp = {
        { level = 0, color = "marking" },
      },
    },
  },
  worn = {
    layout = "scatter",
    scale = 0.005,
  },
}

pattern "checks" {
  fields = {
    {
      name = "checks",
      -- x and y run from 0 to 1.
      formula = [[sin(360 * 4 * x)
        * sin(360 * 4 * y)]],
      detail = 3,
    },
  },
  colors = {
    coat = "#fdf1dc",
    marking = "#7a5fd3",
  },
  layers = {
    {
      field = "checks",
      ramp = {
        { level = 0, color = "marking" },
      },
    },
  },
  worn = { scale = 0.004 },
}
