export const libraryNotes = {};
