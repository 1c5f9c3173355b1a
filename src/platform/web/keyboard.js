// The keyboard's layout. keyboard.c is the other half. Only Chromium tells it; elsewhere each press does.

/** What each key types, by its `code`. @type {Map<string, string>} */
const keyCharacters = new Map();

/** @type {{keyboard?: {getLayoutMap(): Promise<Map<string, string>>}}} */ (navigator).keyboard?.getLayoutMap().then(
    (layout) => layout.forEach((character, code) => keyCharacters.set(code, character)), () => {});

// It captures, so as to know the key before the game hears of it.
addEventListener("keydown", (event) => {
    if (event.key?.length == 1 && !event.shiftKey && !event.altKey) {
        keyCharacters.set(event.code, event.key.toLowerCase());
    }
}, true);

imports.keyboard = {
    /** @param {number} key */
    character: (key) => keyCharacters.get(keyCodes[key - FIRST_KEY])?.codePointAt(0) ?? 0,
};
