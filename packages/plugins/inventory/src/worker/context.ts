import type { WorkerContext } from '@gable/physics-worker';
import type contract from '../contract.ts';

export type InventoryContext = WorkerContext<typeof contract>;
