#!/usr/bin/env node
import module from 'node:module';

// Node 22 and later can keep compiled code, which only helps what is loaded after this call.
(module as { enableCompileCache?: () => unknown }).enableCompileCache?.();

void import('./program').then(({ run }) => run(process.argv));
