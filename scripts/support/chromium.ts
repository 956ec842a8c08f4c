// Starts headless Chromium: the one that CHROMIUM_PATH names, one on PATH, or else Debian's package.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';
import { run, ScriptError } from './process.js';
import { isInstalled } from './programs.js';

const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome'];

export function launchChromium(): Promise<Browser> {
  const executablePath = process.env.CHROMIUM_PATH || findOnPath() || install();
  // Playwright adds the flags that turn off updates, sync and other background traffic.
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
}

function findOnPath(): string | undefined {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  return COMMANDS.flatMap((command) => folders.map((folder) => join(folder, command))).find(existsSync);
}

function install(): string {
  if (process.getuid?.() !== 0 || !isInstalled('apt-get', process.env)) {
    throw new ScriptError('This needs Chromium or Chrome. Put it on PATH, or set CHROMIUM_PATH to its executable.');
  }
  console.error("Installing Debian's chromium");
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  run('apt-get', ['update', '-qq'], env);
  run('apt-get', ['install', '-qq', '--no-install-recommends', '-o', 'DPkg::Lock::Timeout=120', 'chromium'], env);
  return '/usr/bin/chromium';
}
