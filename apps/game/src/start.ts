import { start } from 'virtual:gable';

start(document.querySelector('canvas')!);
