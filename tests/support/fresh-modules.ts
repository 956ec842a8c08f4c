// Runs before each test file. A worker keeps the packages that it has loaded, which would take most of a small file's
// time. The tests' own modules load anew, so that their hooks and state belong to one file.
import { vi } from 'vitest';

vi.resetModules();
