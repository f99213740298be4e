#!/usr/bin/env node
import { requireSupportedNode } from './node-version.mjs';

requireSupportedNode();
const { main } = await import('./dist/commands/index.js');
await main(process.argv);
