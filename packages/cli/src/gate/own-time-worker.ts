/** The entry of a worker thread that runs another entry by its own time. */
import { pathToFileURL } from 'node:url';
import { workerData } from 'node:worker_threads';
import { useOwnTime } from './own-time.ts';

useOwnTime();
await import(/* @vite-ignore */ pathToFileURL(workerData as string).href);
