import { defineWorker } from '@gable/physics-worker';
import contract from './contract.ts';
import { generator } from './generator.ts';

export { generator };

export default defineWorker(contract, () => {}, generator);
