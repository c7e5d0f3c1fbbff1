// Loaded before the command line. INTERRUPT is a signal, and when the process sends it to itself:
// at the Nth change to the home, or as it renames a file whose name ends so.
const fs = require('node:fs');
const path = require('node:path');

const [signal, at] = process.env.INTERRUPT.split(' ');
const home = path.join(process.env.HOME, '.skillcase');
let changes = 0;

for (const name of ['mkdirSync', 'renameSync', 'cpSync', 'rmSync', 'rmdirSync', 'fsyncSync']) {
  const original = fs[name];
  fs[name] = (...parameters) => {
    const touchesHome = parameters.some(
      (file) => String(file).startsWith(home + path.sep) && !/cache/.test(file),
    );
    const isDue =
      touchesHome &&
      (++changes === Number(at) || (name === 'renameSync' && parameters[0].endsWith(`${path.sep}${at}`)));
    if (isDue) {
      fs.writeFileSync(path.join(process.env.HOME, 'interrupted'), String(process.pid));
      process.kill(process.pid, signal);
    }
    return original(...parameters);
  };
}
