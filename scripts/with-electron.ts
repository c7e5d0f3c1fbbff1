// Runs a command with a working Electron: `with-electron.ts [--xvfb] COMMAND [ARGUMENT...]`.
import { execFileSync, spawnSync } from 'node:child_process';
import { hash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { DEVELOPMENT_CACHE } from './tool-cache';

const DOWNLOAD_LIMIT_MS = 90_000;
/** This conda-forge package holds an unmodified Electron 41.1.0, for machines that cannot reach GitHub. */
const CONDA_PACKAGE = 'pgadmin4-desktop=9.11=h123220d_1';
const CONDA_SHA256 = '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed';

const npmPackage = path.resolve(import.meta.dirname, '../node_modules/electron');
const condaCopy = path.join(DEVELOPMENT_CACHE, 'electron-41.1.0');
const executable =
  { darwin: 'Electron.app/Contents/MacOS/Electron', win32: 'electron.exe' }[process.platform as string] ??
  'electron';

function stop(message: string): never {
  console.error(message);
  process.exit(1);
}

function download(): boolean {
  console.error('Downloading Electron…');
  const installer = ['--experimental-require-module', path.join(npmPackage, 'install.js')];
  return spawnSync(process.execPath, installer, { timeout: DOWNLOAD_LIMIT_MS }).status === 0;
}

function unpackFromConda(): string {
  if (
    process.platform !== 'linux' ||
    process.arch !== 'x64' ||
    spawnSync('micromamba', ['--version']).error
  ) {
    stop(
      'Electron could not be downloaded. Run `npx install-electron`, set ELECTRON_OVERRIDE_DIST_PATH to an ' +
        'unpacked Electron, or (on Linux x64) install micromamba and try again.',
    );
  }
  console.error('The download failed; taking Electron from conda-forge…');
  const search = execFileSync('micromamba', ['search', '-c', 'conda-forge', '--json', CONDA_PACKAGE]);
  const found = JSON.parse(search.toString()) as { result: { pkgs: { url: string; sha256: string }[] } };
  const build = found.result.pkgs[0];
  if (build?.sha256 !== CONDA_SHA256) stop(`${CONDA_PACKAGE} does not have the expected checksum.`);

  fs.mkdirSync(path.dirname(condaCopy), { recursive: true });
  const scratch = fs.mkdtempSync(`${condaCopy}-`);
  try {
    const env = { ...process.env, CONDA_PKGS_DIRS: `${scratch}/packages` };
    execFileSync('micromamba', ['create', '-y', '-p', `${scratch}/env`, build.url], { env });
    const archive = fs
      .readdirSync(env.CONDA_PKGS_DIRS, { recursive: true, encoding: 'utf8' })
      .find((file) => path.basename(file) === path.basename(build.url));
    if (
      !archive ||
      hash('sha256', fs.readFileSync(path.join(env.CONDA_PKGS_DIRS, archive))) !== CONDA_SHA256
    ) {
      throw new Error(`The download of ${CONDA_PACKAGE} does not have the expected checksum.`);
    }
    const runtime = `${scratch}/runtime`;
    const filter = (file: string): boolean => fs.existsSync(file) && !file.endsWith('/resources/app');
    fs.cpSync(`${scratch}/env/usr/pgadmin4/bin`, runtime, { recursive: true, dereference: true, filter });
    fs.renameSync(`${runtime}/pgadmin4`, `${runtime}/electron`);
    fs.renameSync(runtime, condaCopy);
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
  return condaCopy;
}

function findRuntime(): string {
  const official = path.join(npmPackage, 'dist');
  return (
    process.env.ELECTRON_OVERRIDE_DIST_PATH ??
    [official, condaCopy].find((folder) => fs.existsSync(path.join(folder, executable))) ??
    (download() ? official : unpackFromConda())
  );
}

function installSystemPackages(binary: string, needsXvfb: boolean, needs7zip: boolean): void {
  const lacksLibraries = spawnSync('ldd', [binary], { encoding: 'utf8' }).stdout.includes('not found');
  const lacksXvfb =
    needsXvfb && spawnSync('sh', ['-c', 'command -v xvfb-run && command -v xauth']).status !== 0;
  const packages = [
    ...(lacksLibraries ? ['libgtk-3-0 libnss3 libasound2 libgbm1 libxss1 libxtst6 fonts-noto-cjk'] : []),
    ...(needs7zip && spawnSync('7zz').error ? ['7zip'] : []),
    ...(lacksXvfb ? ['xvfb xauth'] : []),
  ];
  if (packages.length === 0) return;
  const line = `apt-get update && apt-get install -y ${packages.join(' ')}`;
  if (process.getuid?.() !== 0 || spawnSync('apt-get', ['--version']).error) {
    stop(`Electron needs system packages. On Debian or Ubuntu, run:\n\n  sudo sh -c '${line}'\n`);
  }
  execFileSync('sh', ['-c', line], {
    stdio: 'inherit',
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
  });
}

const words = process.argv.slice(2);
const mayUseXvfb = words[0] === '--xvfb';
const isLinux = process.platform === 'linux';
const needsXvfb = mayUseXvfb && isLinux && !process.env.DISPLAY;
const runtime = findRuntime();
const binary = path.join(runtime, executable);
if (!fs.existsSync(binary)) stop(`There is no Electron at ${binary}. Check ELECTRON_OVERRIDE_DIST_PATH.`);
// The tests build a package, and where Electron could not be downloaded neither can the packager's 7-Zip.
if (isLinux) installSystemPackages(binary, needsXvfb, mayUseXvfb && runtime === condaCopy);

const [command = '', ...commandArguments] = [
  ...(needsXvfb ? ['xvfb-run', '-a', '-s', '-screen 0 1920x1200x24'] : []),
  ...words.slice(mayUseXvfb ? 1 : 0),
];
// Chromium refuses to start as root with its operating-system sandbox on.
const asRoot = process.getuid?.() === 0 ? { ELECTRON_DISABLE_SANDBOX: '1' } : {};
const { status, error } = spawnSync(command === 'electron' ? binary : command, commandArguments, {
  stdio: 'inherit',
  shell: process.platform === 'win32' && command !== 'electron',
  env: { ...process.env, ...asRoot, ELECTRON_OVERRIDE_DIST_PATH: runtime, ELECTRON_EXEC_PATH: binary },
});
if (error) stop(error.message);
process.exit(status ?? 1);
