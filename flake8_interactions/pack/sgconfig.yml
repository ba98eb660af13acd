ruleDirs: [rules]
utilDirs: [utils]
testConfigs:
  - testDir: tests
