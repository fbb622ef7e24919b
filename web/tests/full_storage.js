/** Runs in a page. IndexedDB then refuses every write, as it does when it is full, until `makeRoom()`. */
export function fillStorage() {
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = () => {
    throw new DOMException('', 'QuotaExceededError');
  };
  globalThis.makeRoom = () => (IDBObjectStore.prototype.put = put);
}
