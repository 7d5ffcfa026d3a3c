return {
  name = "body_types",
  version = "1.0.0",
  files = { "body.lua" },
}
