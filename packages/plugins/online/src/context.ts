import type { MainContext } from '@gable/core';
import type contract from './contract.ts';

export type Context = MainContext<typeof contract>;
