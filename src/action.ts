import { run } from './github/run.ts';

void run();
