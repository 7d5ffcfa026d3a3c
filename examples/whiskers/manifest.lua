return {
  name = "whiskers",
  version = "1.0.0",
  dependencies = { "base >= 0.1" },
  files = { "whiskers.lua" },
}
