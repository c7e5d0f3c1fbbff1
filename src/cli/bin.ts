#!/usr/bin/env node
import module from 'node:module';

// Node 22 and later can keep compiled code, which only helps what is loaded after this call.
(module as { enableCompileCache?: () => unknown }).enableCompileCache?.();

void import('./program').then(async ({ run }) => {
  await run(process.argv);
  // Once the output is out, there is no need to wait while Node takes its heap apart.
  process.stderr.write('', () => process.stdout.write('', () => process.exit()));
});
