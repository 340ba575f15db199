/** A value that outlives a reload. Where the browser forbids storage, it simply does not. */
export function kept(key, storage = "localStorage") {
  const name = `tablehost:${key}`;
  return {
    read(otherwise) {
      try {
        return JSON.parse(window[storage].getItem(name)) ?? otherwise;
      } catch {
        return otherwise;
      }
    },
    write(value) {
      try {
        if (value === null) window[storage].removeItem(name);
        else window[storage].setItem(name, JSON.stringify(value));
      } catch {
        // Storage is full or forbidden; the page still holds the value.
      }
    },
  };
}
