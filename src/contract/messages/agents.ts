export const agentNotes = {};
