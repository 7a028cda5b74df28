// Runs MicroPython's WebAssembly build for runtime.py: node runner.mjs MICROPYTHON_MJS FOLDER
// FOLDER becomes its file system. Each line that it prints goes to the host, and it reads the host's lines.
// Once the Python that is running returns, the host's next line is "heap", or more Python to run.
import fs from "node:fs";
import { pathToFileURL } from "node:url";

const [build, folder] = process.argv.slice(2);
const { loadMicroPython } = await import(pathToFileURL(build));
const chunk = Buffer.alloc(1 << 16);
let unread = [];
let printed = "";

function hear() {
  fs.writeFileSync(1, printed);
  printed = "";
  const size = fs.readSync(0, chunk);
  if (!size) process.exit(0);
  return chunk.subarray(0, size);
}

function stdin() {
  if (!unread.length) unread = [...hear()];
  return unread.shift();
}

const python = await loadMicroPython({ heapsize: 4096, stdin, stdout: (line) => (printed += line + "\n") });
// The collector takes any word for a pointer. The heap grows from here, so this moves it to addresses as
// high as an ESP32's, which small numbers and sparse pixels do not look like.
python._module._malloc(0x3f000000);

for (const name of fs.readdirSync(folder, { recursive: true }).sort()) {
  const path = `${folder}/${name}`;
  if (fs.statSync(path).isDirectory()) python.FS.mkdirTree(`/${name}`);
  else python.FS.writeFile(`/${name}`, fs.readFileSync(path));
}

function heap() {
  // A collection waits until control has come back to JavaScript.
  for (let pass = 0; pass < 3; pass++) python.runPython("gc.collect()");
  python.runPython("print('\\1', gc.mem_alloc()); micropython.qstr_info()");
  printed += `files ${python.FS.streams.filter((stream) => stream && stream.fd > 2).length}\n`;
}

python.runPython("import gc, micropython");
for (;;) {
  printed += "\x01 ready\n";
  unread = [];
  const order = hear().toString().trim();
  if (order === "heap") heap();
  else python.runPython(order);
}
