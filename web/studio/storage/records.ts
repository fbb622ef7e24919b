// The browser's IndexedDB, as records that each state their version.
//
// The database's own version stays at 1. A tab of release 0.1 never closes its connection, so it would block an upgrade.
import { type UseStore, createStore, promisifyRequest } from 'idb-keyval';

export const storageName = 'brazier-studio';
export const version = 2;

/** Every release reads this record first, and leaves the storage alone if its version is too high. */
export const versionKey = 'work';

interface Stored<T> {
  version: number;
  value: T;
}

type Key = string | [kind: string, id: string];

function valueOf<T>(stored: Stored<T> | undefined): T | undefined {
  if (stored && stored.version > version) throw new Error('a newer studio saved it');
  return stored?.value;
}

/** One transaction. Awaiting anything but its own calls ends it. */
export class Records {
  readonly #store: IDBObjectStore;

  constructor(store: IDBObjectStore) {
    this.#store = store;
  }

  async get<T>(key: Key): Promise<T | undefined> {
    return valueOf(await promisifyRequest(this.#store.get(key) as IDBRequest<Stored<T> | undefined>));
  }

  async all<T>(kind: string): Promise<T[]> {
    // An array sorts after every string.
    const request = this.#store.getAll(IDBKeyRange.bound([kind], [kind, []])) as IDBRequest<Stored<T>[]>;
    return (await promisifyRequest(request)).map((stored) => valueOf(stored) as T);
  }

  async has(key: Key): Promise<boolean> {
    return (await promisifyRequest(this.#store.count(key))) > 0;
  }

  put(key: Key, value: unknown): void {
    this.#store.put({ version, value }, key);
  }

  delete(key: Key): void {
    this.#store.delete(key);
  }
}

let connection: UseStore | undefined;

async function run<T>(store: IDBObjectStore, job: (records: Records) => Promise<T>): Promise<T> {
  const { transaction } = store;
  transaction.db.onversionchange = () => transaction.db.close();
  const committed = new Promise<boolean>((resolve) => {
    transaction.oncomplete = transaction.onabort = ({ type }) => resolve(type === 'complete');
  });
  const records = new Records(store);
  let result: T;
  try {
    await records.get(versionKey);
    result = await job(records);
  } catch (error) {
    if (transaction.error) throw transaction.error;
    transaction.abort();
    throw error;
  }
  if (!(await committed)) throw transaction.error ?? new Error('the browser broke off the writing');
  return result;
}

/** All of the job's writes are made, or none, and no other tab's come between them. */
export async function transact<T>(mode: IDBTransactionMode, job: (records: Records) => Promise<T>): Promise<T> {
  let running: Promise<T> | undefined;
  try {
    connection ??= createStore(storageName, 'records');
    return await connection(mode, (store) => (running = run(store, job)));
  } finally {
    // The connection was refused or has been closed, so the next transaction asks for a new one.
    if (!running) connection = undefined;
  }
}
