return {
  name = "wings",
  version = "1.0.0",
  files = { "wings.lua" },
}
