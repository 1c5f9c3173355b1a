// Local storage holds text, so each byte is one character. Even naming it throws where it is refused.

/** @param {number} game @param {number} name */
const storageKey = (game, name) => `minnow/${textAt(game)}/${textAt(name)}`;

imports.storage = {
    /** @param {number} game @param {number} name @param {number} to @param {number} room */
    read(game, name, to, room) {
        try {
            const text = localStorage.getItem(storageKey(game, name));
            if (text === null) {
                return -1;
            }
            bytesAt(to, room).forEach((_, index, bytes) => (bytes[index] = text.charCodeAt(index)));
            return text.length;
        } catch (error) {
            console.warn(`minnow: cannot read saves: ${error}`);
            return -2;
        }
    },

    /** @param {number} game @param {number} name @param {number} backup @param {number} from @param {number} size */
    write(game, name, backup, from, size) {
        let text = "";
        for (let done = 0; done < size; done += 8192) {
            text += String.fromCharCode(...bytesAt(from + done, Math.min(8192, size - done)));
        }
        try {
            const old = backup && localStorage.getItem(storageKey(game, name));
            if (old) {
                localStorage.setItem(storageKey(game, backup), old);
            }
            localStorage.setItem(storageKey(game, name), text);
            return true;
        } catch (error) {
            console.warn(`minnow: cannot save: ${error}`);
            return false;
        }
    },
};
