// npm's oidc-provider on a free port of this computer. Its own pages take any login and password.

import { createServer } from "node:http";
import Provider from "oidc-provider";

const [client_id, client_secret, redirectUri] = process.argv.slice(2);
const server = createServer().listen(0, "127.0.0.1", () => {
  const issuer = `http://127.0.0.1:${server.address().port}`;
  const provider = new Provider(issuer, {
    clients: [{ client_id, client_secret, redirect_uris: [redirectUri] }],
    pkce: { required: () => true },
    claims: { openid: ["sub"], profile: ["name"] },
    findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, name: `Dr ${sub}` }) }),
  });
  server.on("request", provider.callback());
  console.log(`running on ${issuer}`);
});
