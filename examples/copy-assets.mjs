// The compiler copies only code, and a contract names its assets by a path from itself.
import { cpSync, existsSync, readdirSync } from 'node:fs';

for (const name of readdirSync('src')) {
  if (existsSync(`src/${name}/assets`)) cpSync(`src/${name}/assets`, `dist/${name}/assets`, { recursive: true });
}
