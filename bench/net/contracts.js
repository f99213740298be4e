import { physics } from '../../packages/core/dist/index.js';
import { net } from '../../packages/net/dist/index.js';
import builder from '../../packages/plugins/builder/dist/contract.js';
import character from '../../packages/plugins/character/dist/contract.js';
import online from '../../packages/plugins/online/dist/contract.js';

export const PLUGINS = [character, builder, online];
export const CONTRACTS = [physics, net, ...PLUGINS];
