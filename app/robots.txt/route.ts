export const GET = () => new Response("User-agent: *\nDisallow: /r/\nDisallow: /api/\n");
