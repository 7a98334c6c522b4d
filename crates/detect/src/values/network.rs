//! Hosts and IP addresses.

use pii_records::word_set;
use std::net::IpAddr;

word_set! {
    /// Endings of names that resolve only inside a network.
    INTERNAL_ENDINGS = "corp home internal intra intranet lan local localdomain private"
}
word_set! {
    /// Labels that mark a company's inner hosts: `wiki.corp.brightmoor.io`.
    INTERNAL_LABELS = "corp internal intra intranet"
}
word_set! {
    /// Internal names that are the same everywhere.
    WELL_KNOWN_HOSTS = "host.docker.internal gateway.docker.internal host.containers.internal metadata.google.internal
        kubernetes.default.svc.cluster.local localhost.localdomain 10.0.0.1 10.0.2.2 172.17.0.1 192.168.0.1
        192.168.1.1"
}
word_set! {
    /// Services that give each customer a host.
    TENANT_DOMAINS = "atlassian.net auth0.com awsapps.com azurecr.io bamboohr.com blob.core.windows.net
        cache.amazonaws.com cloud.databricks.com database.azure.com database.windows.net db.ondigitalocean.com
        dooray.com es.amazonaws.com firebaseio.com force.com freshdesk.com grafana.net jfrog.io mongodb.net
        my.salesforce.com myshopify.com myworkday.com neon.tech ngrok-free.app ngrok.app ngrok.io okta.com onelogin.com
        openai.azure.com pagerduty.com rds.amazonaws.com redshift.amazonaws.com service-now.com sharepoint.com
        slack.com snowflakecomputing.com supabase.co trycloudflare.com ts.net vault.azure.net webhook.office.com
        zendesk.com"
}
word_set! {
    /// Those services' own hosts, and the tenants of their manuals.
    PUBLIC_LABELS = "a api app blog cdn community company console developer developers docs example files help hooks
        join login my-domain mycompany oauth oauth2 status support tenant track www your-company your-domain yourcompany yourdomain"
}

pub fn is_private_host(host: &str) -> bool {
    let Some((first, _)) = host.split_once('.') else { return false };
    if let Ok(address) = host.parse::<std::net::Ipv4Addr>() {
        return address.is_private() && !WELL_KNOWN_HOSTS.contains(host);
    }
    let mut labels = host.rsplit('.');
    if labels.next().is_some_and(|ending| INTERNAL_ENDINGS.contains(ending)) {
        return !WELL_KNOWN_HOSTS.contains(host) && !first.is_empty();
    }
    let is_tenant = || host.match_indices('.').any(|(dot, _)| TENANT_DOMAINS.contains(&host[dot + 1..]));
    labels.skip(1).any(|label| INTERNAL_LABELS.contains(label)) || (is_tenant() && !PUBLIC_LABELS.contains(first))
}

/// The IP address that `value` starts with, without its port, unless it means "this machine" or "any".
pub fn leading_ip(value: &str) -> Option<(&str, IpAddr)> {
    let value = value.strip_prefix("::ffff:").unwrap_or(value);
    let written =
        value.split(|letter: char| !letter.is_ascii_hexdigit() && !".:".contains(letter)).next()?.trim_end_matches('.');
    written.contains(['.', ':']).then_some(())?;
    let (written, address) = [written, written.split(':').next()?]
        .into_iter()
        .find_map(|written| Some((written, written.parse::<IpAddr>().ok()?)))?;
    (!address.is_loopback() && !address.is_unspecified()).then_some((written, address))
}

/// The same, if it is an address on the internet, which could be somebody's home.
pub fn leading_public_ip(value: &str) -> Option<&str> {
    let is_public = |address| match address {
        IpAddr::V4(address) => !address.is_private() && !address.is_link_local() && address.octets()[0] < 224,
        IpAddr::V6(address) => (0x2000..0x4000).contains(&address.segments()[0]),
    };
    leading_ip(value).filter(|&(_, address)| is_public(address)).map(|(written, _)| written)
}
