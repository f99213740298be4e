#!/usr/bin/env node
const { main } = await import('./dist/commands/index.js');
await main(process.argv);
