// The files of a drop, with those in its folders.
const mostFiles = 2000;

async function* filesUnder(entry: FileSystemEntry): AsyncGenerator<File> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    yield new File([file], entry.fullPath.slice(1), { type: file.type });
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const nextBatch = () => new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
  for (let batch = await nextBatch(); batch.length > 0; batch = await nextBatch()) {
    for (const inner of batch) if (!inner.name.startsWith('.')) yield* filesUnder(inner);
  }
}

/** A file from a folder has its path for a name. Call it during the event, after which the browser hides the items. */
export async function droppedFiles({ items }: DataTransfer): Promise<File[]> {
  const dropped = [...items].map((item) => ({ file: item.getAsFile(), entry: item.webkitGetAsEntry() }));
  const files: File[] = [];
  for (const { file, entry } of dropped) {
    if (!entry?.isDirectory) {
      if (file) files.push(file);
      continue;
    }
    for await (const inner of filesUnder(entry)) {
      if (files.push(inner) > mostFiles)
        throw new Error(`${entry.name} has more than 2,000 files. Drop only those that the effect needs.`);
    }
  }
  if (files.length === 0) throw new Error('There are no files in that folder.');
  return files;
}
