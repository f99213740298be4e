packages:
  - packages/*
  - packages/plugins/*
  - apps/*
  - tests
