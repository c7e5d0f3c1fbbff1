// Loaded before the command line: at the Nth change to the home, dies or fails as a full disk would.
const fs = require('node:fs');
const path = require('node:path');

const [how, at] = process.env.INTERRUPT.split(' ');
const home = path.join(process.env.HOME, '.skillcase');
let changes = 0;

for (const name of ['mkdirSync', 'renameSync', 'cpSync', 'rmSync', 'rmdirSync', 'appendFileSync']) {
  const original = fs[name];
  fs[name] = (...parameters) => {
    const touchesHome = parameters.some(
      (file) => String(file).startsWith(home + path.sep) && !/cache|\.lock/.test(file),
    );
    if (touchesHome && ++changes === Number(at)) {
      fs.writeFileSync(path.join(process.env.HOME, 'interrupted'), name);
      if (how === 'kill') process.kill(process.pid, 'SIGKILL');
      throw Object.assign(new Error('no space left on device'), { code: 'ENOSPC' });
    }
    return original(...parameters);
  };
}
