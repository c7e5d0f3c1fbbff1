import module from 'node:module';
import { isMainThread } from 'node:worker_threads';

// Compiled code is kept between starts, but only of what is loaded after this call.
(module as { enableCompileCache?: () => unknown }).enableCompileCache?.();

void (isMainThread ? import('./main') : import('./worker'));
