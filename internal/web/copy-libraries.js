// Copies what the app serves from its npm packages into app/lib, where it is committed, so that
// building the server needs no Node. Run it after updating one of those packages.
import { cpSync } from 'node:fs';

const copies = {
  'preact/dist/preact.mjs': 'preact/preact.js',
  'preact/hooks/dist/hooks.mjs': 'preact/hooks.js',
  'preact/LICENSE': 'preact/LICENSE.txt',
  '@fontsource/fraunces/files/fraunces-latin-600-normal.woff2': 'fraunces/fraunces-600.woff2',
  '@fontsource/fraunces/LICENSE': 'fraunces/LICENSE.txt',
};
for (const [from, to] of Object.entries(copies)) cpSync(`node_modules/${from}`, `app/lib/${to}`);
