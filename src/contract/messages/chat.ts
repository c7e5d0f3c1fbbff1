export const chatNotes = {};
