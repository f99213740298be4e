packages:
  - packages/*
  - packages/plugins/*
  - apps/*
  - examples
  - tests
