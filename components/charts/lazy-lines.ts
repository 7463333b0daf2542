import dynamic from "next/dynamic";

/** The chart library is fetched only by a page that draws lines, and after that page shows. */
export const LazyLines = dynamic(() => import("./lines"), { ssr: false });
