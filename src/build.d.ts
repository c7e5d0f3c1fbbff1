/** A hash of the source, the built-in skills and the lock file, set by the build. */
declare const BUILD_ID: string;
declare const APP_VERSION: string;
